/** Whatever walks on two legs. It faces right, and its feet are 10 units below the origin. */

import { BONE, DARK_WOOD, GOLD, INK, SHADE, STEEL, WOOD } from "./pen.js";

/** @typedef {"stand" | "left" | "right" | "strike"} Pose */

export const SKIN = "#f2c49b";

/** How far the front foot is ahead. @param {Pose} pose */
export function stride(pose) {
  return { stand: 0, left: 3, right: -2, strike: 2 }[pose];
}

/**
 * The parts are drawn about the back, the head and each hand.
 * @param {import("./pen.js").Pen} pen @param {Pose} pose
 */
export function figure(
  pen,
  pose,
  { coat, skin = SKIN, legs = "#4a3a30", robe, girth = 5.5, eyes = INK, back, hat, weapon, shield },
) {
  const step = stride(pose);
  pen.flat.oval(0, 10, girth + 4, 3, SHADE);
  pen.place({ x: pose === "strike" ? 2 : 0, y: pose === "left" ? -1 : 0 }, () => {
    back?.(pen);
    pen.line(`M-2.5 3L${-2.5 - step} 9M2.5 3L${2.5 + step} 9`, legs, 3);
    const [hem, flare] = robe ? [8.5, 2.5] : [4, 0.5];
    pen.shape(`M${1 - girth}-8H${girth - 1}L${girth + flare} ${hem}H${-girth - flare}z`, coat);
    pen.flat.line(`M${0.5 - girth} 0H${girth - 0.5}`, robe ?? DARK_WOOD, 1.5);
    pen.place({ y: -12.5 }, () => {
      pen.disc(0, 0, 5.5, skin);
      pen.flat.line("M.8 0v1M3.8 0v1", eyes, 1.3);
      hat?.(pen);
    });
    pen.place({ x: girth + 2, y: -2, turn: pose === "strike" ? 1.1 : 0.12 }, () => {
      weapon?.(pen);
      pen.disc(0, 0, 1.7, skin);
    });
    if (shield) pen.place({ x: 1 - girth, y: -1 }, shield);
  });
}

export function sword(pen, length = 17) {
  pen.shape(`M-1.4-3v${3 - length}l1.4-3 1.4 3v${length - 3}z`, STEEL);
  pen.line("M-3.5-3h7", GOLD, 1.3);
}

export function bow(pen) {
  pen.flat.line("M-2-12v22", BONE, 0.8);
  pen.line("M-2-12q9 11 0 22", "#c98a45", 1.6);
}

export function staff(pen, color = WOOD) {
  pen.line("M0 11v-29", color, 1.5);
}

export function spear(pen) {
  staff(pen);
  pen.shape("M0-25l2.5 7h-5z", STEEL);
}

export function club(pen) {
  pen.shape("M-1 3l-2.5-17q3.5-5 7 0l-2.5 17z", WOOD);
}

/** @param {string} color */
export function hood(color) {
  return (pen) => pen.shape("M6-2q-1-6-7-5.5l-7 0q2 3 1.5 8q0 5 5 5.5q-2-9 7.5-8z", color);
}

/** @param {string} color */
export function cape(color) {
  return (pen) => pen.shape("M-3-9q-7 6-8 16h12z", color);
}

/** @param {string} color @param {string} boss */
export function roundShield(color, boss = STEEL) {
  return (pen) => {
    pen.disc(0, 0, 5.5, color);
    pen.disc(0, 0, 1.4, boss);
  };
}
