/** Monsters. Each faces right. */

import { bow, cape, club, figure, hood, roundShield, stride, sword } from "./figure.js";
import { ICONS } from "./icons.js";
import { BONE, DARK_WOOD, INK, LIGHT, RED, SHADE, STEEL } from "./pen.js";
import { SKELETON } from "./people.js";

const GOBLIN_SKIN = "#9cc42f";
const ORC_SKIN = "#5f8a4a";
const EYES = "#d01818";

function slime(pen, pose) {
  const squash = stride(pose) * 0.7;
  pen.flat.oval(0, 10, 12, 3, SHADE);
  pen.shape(
    `M${-11 - squash} 9q-1 ${squash - 17} ${11 + squash} ${squash - 18}q${12 + squash} 1 ${11 + squash} ${18 - squash}q-11 3 ${-22 - 2 * squash} 0z`,
    "#45d6b5",
  );
  pen.flat.oval(-4, squash - 3, 3, 2, "#ffffff90");
  pen.flat.line("M2 1v2M7 1v2", INK, 1.8);
}

function giantRat(pen, pose) {
  const step = stride(pose);
  pen.flat.oval(0, 10, 13, 3, SHADE);
  pen.line(`M-10 4q-9 2-8 ${-8 + step}`, "#f0a5a5", 1.3);
  pen.line(`M-5 6l${-step} 4M5 6l${step} 4`, "#f0a5a5", 1.6);
  pen.shape("M-11 6q-1-12 10-11q7 0 10 3l8 6q-4 3-10 3z", "#85695a");
  pen.disc(6, -5, 3, "#f0a5a5");
  pen.flat.disc(11, 1, 1.2, EYES);
  pen.flat.disc(17, 4, 1.3, "#f0a5a5");
}

function direWolf(pen, pose) {
  const step = stride(pose);
  pen.flat.oval(0, 10, 16, 3, SHADE);
  pen.line(`M-10 1l${-step} 9M-6 1l${step} 9M4 1l${-step} 9M8 1l${step} 9`, "#4d5361", 2.2);
  pen.shape("M-12-6q-6-1-10-6q0 9 9 11q0 5 6 4h14q4-2 5-6l8 0 2-4-7-3-2-7-3 5-3-4-1 5-4-1-2 3z", "#727a8c");
  pen.flat.shape("M4 3q6-1 8-6l7 0-8-3q-6 2-7 9z", "#d6dae3");
  pen.flat.line("M12.5-8.5l2 .7", "#ffe95e", 1.5);
}

function ears(color) {
  return (pen) => pen.shape("M-4-2l-8-4q1 7 8 7zM5-3l6-3q0 5-5 6z", color);
}

function tusks(pen) {
  pen.shape("M0 5l-.5-4 2.5 3zM4 5l1.5-4 .8 3z", BONE);
}

function doubleAxe(pen) {
  pen.place({ turn: 0.5 }, () => {
    pen.line("M0 7v-26", DARK_WOOD, 1.6);
    pen.shape("M0-17l5-4q4 6 0 12l-5-4-5 4q-4-6 0-12z", STEEL);
  });
}

function backBanner(pen) {
  pen.line("M-7 0l-9-36M-22-34h13", DARK_WOOD, 1.2);
  pen.shape("M-21.5-33h12v14l-3-2-3 3-3-3-3 2z", "#a81e1e");
  pen.place({ x: -15.5, y: -27.5, scale: 0.42 }, ICONS.skull);
}

function hornedHelmet(pen) {
  pen.shape("M-5-3q-7-1-6-10q2 5 8 6zM5-3q7-1 6-10q-2 5-8 6z", BONE);
  pen.shape("M-6-1.5a6 6 0 0 1 12 0z", "#6d7480");
  pen.flat.line("M-3-4.5q2-2 4-1.5", LIGHT);
  tusks(pen);
}

/** What sets Chief Grindfang apart. */
export const GRINDFANG = { hat: hornedHelmet, shield: roundShield(RED), weapon: doubleAxe, back: backBanner };

function biped(scale, look) {
  return (pen, pose) =>
    pen.place({ y: 10 - 10 * scale, scale }, () => figure(pen, pose, { eyes: EYES, ...look }));
}

const GOBLIN = { skin: GOBLIN_SKIN, legs: GOBLIN_SKIN, girth: 4.5 };
const ORC = { skin: ORC_SKIN, girth: 8 };

const MONSTERS = {
  slime: { color: "#45d6b5", draw: slime },
  giant_rat: { color: "#85695a", draw: giantRat },
  dire_wolf: { color: "#727a8c", draw: direWolf },
  goblin: {
    color: GOBLIN_SKIN,
    draw: biped(0.9, { ...GOBLIN, coat: "#7d4a2a", hat: ears(GOBLIN_SKIN), weapon: (pen) => sword(pen, 9) }),
  },
  goblin_archer: {
    color: "#d98324",
    draw: biped(0.9, {
      ...GOBLIN,
      coat: "#d98324",
      weapon: bow,
      hat(pen) {
        ears(GOBLIN_SKIN)(pen);
        pen.shape("M-5-3l2-9 8 9z", "#d98324");
      },
    }),
  },
  bandit: {
    color: "#4a4550",
    draw: biped(1.05, {
      coat: "#4a4550",
      eyes: INK,
      weapon: (pen) => sword(pen, 10),
      hat(pen) {
        pen.shape("M-5 2h10.5l-4 6z", RED);
        pen.shape("M-10-2l5-2 1-5h8l1 5 5 2z", "#26222b");
      },
    }),
  },
  orc_brute: { color: ORC_SKIN, draw: biped(1.35, { ...ORC, coat: "#6b3a2a", hat: tusks, weapon: club }) },
  troll: {
    color: "#7f9db0",
    draw: biped(1.75, {
      skin: "#7f9db0",
      legs: "#7f9db0",
      coat: "#6b8a9e",
      girth: 9,
      weapon: club,
      hat(pen) {
        pen.shape("M-5-3l1-6 3 3 2-4 2 4 2 2z", "#3f6b3a");
        pen.oval(5, 2, 3, 2, "#6b8a9e");
      },
    }),
  },
  skeleton: { color: BONE, draw: biped(1, SKELETON) },
  renegade: {
    color: "#7a1c2c",
    draw: biped(1.2, { coat: "#26222b", back: cape("#7a1c2c"), hat: hood("#7a1c2c"), weapon: sword }),
  },
  grindfang: {
    color: "#a81e1e",
    draw: biped(1.8, { ...ORC, skin: "#7fa83a", coat: "#3d3a42", ...GRINDFANG }),
  },
};
const OTHER = {
  color: "#8a4fa8",
  draw: biped(1.25, { skin: "#8a4fa8", coat: "#3d3a42", hat: ears(BONE), weapon: club }),
};

function monsterLook(kind) {
  return Object.hasOwn(MONSTERS, kind) ? MONSTERS[kind] : OTHER;
}

/** @param {string} kind */
export function monsterColor(kind) {
  return monsterLook(kind).color;
}

export function drawMonster(pen, { kind }, pose) {
  monsterLook(kind).draw(pen, pose);
}
