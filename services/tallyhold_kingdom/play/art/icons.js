/** Small emblems, each within 10 units of its origin: for cues, signboards, buttons and the plain drawing. */

import { BLUE, BONE, DARK_WOOD, GOLD, GREEN, INK, LIGHT, PLASTER, RED, STEEL, STONE, WOOD } from "./pen.js";

function skull(pen) {
  pen.shape("M-7 0a7 7.5 0 1 1 14 0q0 3-3 4v4h-8v-4q-3-1-3-4z", BONE);
  pen.flat.disc(-3, -0.5, 2, INK);
  pen.flat.disc(3, -0.5, 2, INK);
  pen.flat.line("M-1.4 5.5v2M1.4 5.5v2M0 2.4v.4", INK);
}

function flag(pen, color) {
  pen.line("M-7 10v-19", WOOD, 1.5);
  pen.shape("M-6-9h16l-3 6 3 6h-16z", color);
}

function flask(pen, color) {
  pen.shape("M-2-8h4v5a6.5 6.5 0 1 1-4 0z", "#dff1f5");
  pen.flat.shape("M-6 2h12a6.1 6.1 0 1 1-12 0z", color);
  pen.box(-2.5, -9.5, 5, 2.5, WOOD);
}

/** @type {Record<string, (pen: import("./pen.js").Pen) => void>} */
export const ICONS = {
  skull,
  horned_skull(pen) {
    pen.shape("M-5-4q-7 0-5-7q1 4 7 3zM5-4q7 0 5-7q-1 4-7 3z", RED);
    pen.place({ y: 1.5, scale: 0.9 }, skull);
  },
  yes(pen) {
    flag(pen, GOLD);
    pen.line("M-3-3l2.5 3 5-6.5", "#22b03a", 2.2);
  },
  no(pen) {
    flag(pen, "#a3a5a8");
    pen.line("M-2.5-6l6 6M3.5-6l-6 6", "#e8231d", 2.2);
  },
  flag: (pen) => flag(pen, GOLD),
  potion: (pen) => flask(pen, RED),
  ration: (pen) => flask(pen, GREEN),
  coin(pen) {
    pen.disc(0, 0, 8, GOLD);
    pen.flat.disc(0, 0, 5.6, "#dfa021");
    pen.flat.shape("M-3.5 3v-5.5l2 2 1.5-3 1.5 3 2-2v5.5z", "#ffe999");
  },
  purse(pen) {
    pen.shape("M-4-9h8l-2 4q7 4 6 10q0 4-8 4t-8-4q-1-6 6-10z", "#c99a5b");
    pen.flat.line("M-3-5h6", DARK_WOOD, 1.5);
    pen.flat.disc(0, 3, 3, GOLD);
  },
  crown(pen) {
    pen.shape("M-8 7l-1.5-13 5.5 5 4-7 4 7 5.5-5-1.5 13z", GOLD);
    pen.flat.disc(0, 3, 1.8, RED);
  },
  sword(pen) {
    pen.shape("M8.5-8.5l-1 4.5-9 8.5-3-3 8.5-9z", STEEL);
    pen.line("M-4 4l-4 4", DARK_WOOD, 2);
    pen.line("M-6.5 0l6.5 6.5", GOLD, 2);
  },
  bow(pen) {
    pen.flat.line("M-1-9l-6 9 6 9", BONE, 1.2);
    pen.line("M-1-9q11 9 0 18", "#e0a458", 2);
    pen.flat.line("M-7 0h14", BONE, 1.4);
    pen.shape("M6-2.5l4 2.5-4 2.5z", STEEL);
  },
  sun(pen) {
    pen.line("M0-9v18M-9 0h18M-6-6l12 12M6-6l-12 12", GOLD, 1.5);
    pen.disc(0, 0, 4.5, "#fff3b8");
  },
  heal: (pen) => pen.shape("M-3-8h6v5h5v6h-5v5h-6v-5h-5v-6h5z", "#7be08a"),
  star: (pen) => pen.shape("M0-9l2.6 6 6.4.6-4.8 4.3 1.4 6.5-5.6-3.4-5.6 3.4 1.4-6.5-4.8-4.3 6.4-.6z", GOLD),
  shield(pen) {
    pen.shape("M-7-8h14v8q0 6-7 9q-7-3-7-9z", BLUE);
    pen.flat.line("M0-7v14M-6-2h12", GOLD, 2);
  },
  anvil: (pen) => pen.shape("M-10-5h19v4q-5 0-5 4l3 4h-13l3-4q0-3-2-3q-4-1-5-5z", "#8f9aa5"),
  hammer(pen) {
    pen.line("M-7 8l10-11", WOOD, 2.4);
    pen.shape("M1-9l8 8-3.5 3.5-8-8z", STEEL);
  },
  mug(pen) {
    pen.line("M4-1h4v6h-4", "#dfa021", 1.5);
    pen.box(-6, -4, 10, 12, "#dfa021");
    pen.shape("M-7-3q-2-5 3-5q3-3 5 0q5 0 4 5z", "#fff");
  },
  moon: (pen) => pen.shape("M2-8a8 8 0 1 0 6 11a7 7 0 0 1-6-11z", "#cfe0ff"),
  book(pen) {
    pen.shape("M-9-5h18v12h-18z", RED);
    pen.shape("M0-5q-4-3-8-2v11q4-1 8 2q4-3 8-2v-11q-4-1-8 2z", BONE);
    pen.flat.line("M0-5v11M-6-3l4 1M-6 0l4 1M6-3l-4 1M6 0l-4 1", WOOD, 0.8);
  },
  scroll(pen) {
    pen.box(-6, -7, 12, 14, PLASTER);
    pen.line("M-7-7h14M-7 7h14", "#d8bf8a", 2.4);
    pen.flat.line("M-3.5-3h7M-3.5 0h7M-3.5 3h4", WOOD);
  },
  wheel(pen) {
    pen.line("M0-7v14M-7 0h14M-5-5l10 10M5-5l-10 10", "#c98a45");
    pen.line("M0-7.5a7.5 7.5 0 1 0 .01 0", WOOD, 2);
  },
  chest(pen) {
    pen.shape("M-9 7v-9q0-5 5-5h8q5 0 5 5v9z", WOOD);
    pen.flat.line("M-5.5-6v12.5M5.5-6v12.5M-8.5-1h17", GOLD, 1.4);
    pen.box(-1.5, -2, 3, 4, GOLD);
  },
  up: (pen) => pen.shape("M0-9l8 9h-4.5v8h-7v-8h-4.5z", GREEN),
  flee: (pen) => pen.shape("M-9 0l8-7v4h9v6h-9v4z", "#f0a23c"),
  horn(pen) {
    pen.shape("M-9-4q7 6 13-4l5 10q-12 9-18-6z", BONE);
    pen.line("M4-8l5 10", RED, 2);
  },
  eye(pen) {
    pen.shape("M-10 0q10-12 20 0q-10 12-20 0z", "#fff");
    pen.disc(0, 0, 3.8, "#3aa0d8");
    pen.flat.disc(0, 0, 1.7, INK);
  },
  bolt: (pen) => pen.shape("M2-10l-9 12h6l-2 8 10-12h-6l4-8z", "#ffe95e"),
  flame(pen) {
    pen.shape("M0-10q1 5 5 8q5 10-5 11q-10-1-5-10l2 2q-1-6 3-11z", "#f0662c");
    pen.flat.shape("M0 0q6 7 0 8q-6-1 0-8z", "#ffe95e");
  },
  alert(pen) {
    pen.shape("M0-9l9.5 17h-19z", "#f0a23c");
    pen.flat.line("M0-3v5M0 5.5v.1", INK, 2.2);
  },
  ring(pen) {
    pen.line("M0-3a5.5 5.5 0 1 0 .01 0", GOLD, 2);
    pen.shape("M0-9l3.5 3-3.5 4-3.5-4z", "#7fe3ff");
  },
  cloud(pen) {
    pen.shape("M-6 3a3.5 3.5 0 0 1 0-7q4-7 9-1a4 4 0 1 1 3 8z", "#8e97ad");
    pen.flat.line("M-4 6l-1 3M1 6l-1 3M6 6l-1 3", "#7fc4ff", 1.4);
  },
  crystal(pen) {
    pen.shape("M0-10l6 9-6 11-6-11z", "#7fe3ff");
    pen.flat.shape("M0-10v20l-6-11z", LIGHT);
  },
  home(pen) {
    pen.box(-6, -1, 12, 9, PLASTER);
    pen.shape("M-9 0l9-9 9 9z", "#c9693f");
  },
  tower: (pen) => pen.shape("M-5 9v-11l-2-2v-5h3v2h2.5v-2h3v2h2.5v-2h3v5l-2 2v11z", STONE),
  bricks(pen) {
    pen.box(-9, -6, 18, 12, STONE);
    pen.flat.line("M-9 0h18M0-6v6M-4.5 0v6M4.5 0v6", INK);
  },
  layers(pen) {
    for (const [row, color] of [RED, "#f0a23c", GREEN].entries()) {
      pen.shape(`M0 ${-1 - row * 4}l9 5-9 5-9-5z`, color);
    }
  },
  pause: (pen) => pen.shape("M-6-7h4v14h-4zM2-7h4v14h-4z", BONE),
  play: (pen) => pen.shape("M-5-8l13 8-13 8z", "#7be08a"),
  menu: (pen) => pen.line("M-7-6h14M-7 0h14M-7 6h14", BONE, 2),
};
