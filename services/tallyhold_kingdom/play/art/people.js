/** Heroes, and the crown's other people. */

import { bow, cape, figure, hood, roundShield, spear, staff, stride, sword } from "./figure.js";
import { ICONS } from "./icons.js";
import { BLUE, BONE, DARK_WOOD, GOLD, INK, RED, SHADE, STEEL, WOOD } from "./pen.js";

function topped(icon, color) {
  return (pen) => {
    staff(pen, color);
    pen.place({ y: -20, scale: 0.5 }, ICONS[icon]);
  };
}

const HEROES = {
  warrior: {
    color: RED,
    coat: RED,
    legs: "#8f9aa5",
    girth: 6.5,
    weapon: sword,
    shield: (pen) => pen.place({ scale: 0.7 }, ICONS.shield),
    hat(pen) {
      pen.shape("M0-6q-2-7-9-3q4 0 5 5z", RED);
      pen.shape("M6-1.5a6 5.5 0 0 0-12 0v6h4v-6z", STEEL);
    },
  },
  ranger: { color: "#3f9f4a", coat: "#7fae4a", back: cape("#2a6b36"), hat: hood("#2f8340"), weapon: bow },
  cleric: {
    color: "#f7f3e8",
    coat: "#f7f3e8",
    robe: "#3fb0b8",
    weapon: topped("sun", GOLD),
    hat(pen) {
      pen.shape("M-5-3q-1-7 5-11q6 4 5 11z", "#f7f3e8");
      pen.flat.line("M0-11v7M-2.5-8h5", "#1f9aa5", 1.5);
    },
  },
  wizard: {
    color: "#6a5ae8",
    coat: "#5a4fd8",
    robe: GOLD,
    weapon: topped("crystal", WOOD),
    hat(pen) {
      pen.shape("M-2 3h7l-3 8z", "#fff");
      pen.shape("M-9-2l4.5-3q2-6-1-12q8 3 10 12l4.5 3z", "#5a4fd8");
      pen.flat.line("M-4-5h8", GOLD, 1.4);
    },
  },
  necromancer: {
    color: "#3b3148",
    coat: "#2e2738",
    robe: "#74f0a0",
    skin: "#cfd8cc",
    eyes: "#12a04e",
    back: cape("#5b2a6e"),
    hat: hood("#2e2738"),
    weapon: topped("skull", "#74f0a0"),
  },
};
const ADVENTURER = { color: "#f0a23c", coat: "#f0a23c", back: cape(BLUE), weapon: sword };

export const SKELETON = {
  coat: BONE,
  skin: BONE,
  legs: BONE,
  girth: 3.5,
  weapon: (pen) => sword(pen, 12),
  hat: (pen) => pen.place({ x: 0.5, scale: 0.8 }, ICONS.skull),
};

const FOLK = {
  collector: {
    coat: "#9c3563",
    robe: GOLD,
    back: (pen) => pen.place({ x: -8, y: -5, scale: 0.8 }, ICONS.purse),
    hat(pen) {
      pen.oval(0, -5, 7, 2.8, "#5c1f3a");
      pen.line("M-2-7l-5-4", GOLD, 1.2);
    },
  },
  worker: {
    coat: "#c9853f",
    hat: (pen) => pen.shape("M-5.5-2a5.5 5 0 0 1 11-.5l3 .5z", DARK_WOOD),
    weapon(pen) {
      pen.line("M0 2v-11", WOOD, 1.5);
      pen.box(-3.5, -12, 7, 4, STEEL);
    },
  },
  guard: {
    coat: BLUE,
    weapon: spear,
    hat: (pen) => pen.shape("M-8-1.5l3-2q5-8 10 0l3 2z", STEEL),
  },
  bone_guard: { ...SKELETON, shield: roundShield("#5b2a6e", "#74f0a0") },
  villager: {
    coat: "#b9c7a0",
    robe: WOOD,
    hat: (pen) => pen.shape("M-9-2l5-2q4-6 8 0l5 2z", "#e6c86e"),
  },
};

/** @param {string} kind */
export function heroColor(kind) {
  return heroLook(kind).color;
}

function heroLook(kind) {
  return Object.hasOwn(HEROES, kind) ? HEROES[kind] : ADVENTURER;
}

export function drawHero(pen, { kind }, pose) {
  pen.place({ y: -2, scale: 1.2 }, () => figure(pen, pose, heroLook(kind)));
}

export function drawFolk(pen, { category, kind }, pose) {
  const look = Object.hasOwn(FOLK, kind) ? FOLK[kind] : FOLK[category];
  pen.place({ scale: category === "villager" ? 0.8 : 0.95 }, () => figure(pen, pose, look));
}

export function drawCaravan(pen, _, pose) {
  const step = stride(pose);
  pen.flat.oval(0, 11, 25, 3.5, SHADE);
  pen.line(`M11 3l${-step} 7M19 3l${step} 7`, DARK_WOOD, 2);
  pen.shape("M8 4q-2-9 6-8h3l3-7 1-4 2 4 5 5-2 2-4-1-1 9z", "#a9825a");
  pen.flat.disc(23, -8, 0.8, INK);
  pen.line("M2 1l13-2", DARK_WOOD);
  pen.shape("M-22-2q-3-17 5-17h15q8 0 5 17z", BONE);
  pen.flat.line("M-14-18v16M-5-18v16", "#e09a2c", 2.5);
  pen.box(-23, -3, 27, 7, WOOD);
  for (const x of [-17, -2]) pen.place({ x, y: 6, scale: 0.6, turn: step / 8 }, ICONS.wheel);
}
