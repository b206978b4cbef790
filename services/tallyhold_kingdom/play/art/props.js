/** Things that lie on the map. They are the same in both drawings. */

import { ICONS } from "./icons.js";
import { barrel, crate } from "./masonry.js";
import { BONE, DARK_WOOD, RED, SHADE, WOOD } from "./pen.js";

export function drawChest(pen, { kind }) {
  pen.flat.oval(1, 9, 12, 3, SHADE);
  pen.place({ y: 1, scale: 1.1 }, kind === "dropped" ? ICONS.purse : ICONS.chest);
}

export function drawBounty(pen, { kind }) {
  const kill = kind === "kill";
  pen.flat.oval(0, 10, 6, 2, SHADE);
  pen.line("M0 10v-48", WOOD, 1.8);
  pen.shape("M1-38h25l-4 9 4 9h-25z", kill ? RED : "#2f8fd0");
  pen.place({ x: 11, y: -29, scale: 0.7 }, kill ? ICONS.sword : ICONS.eye);
}

export function drawDiscovery(pen, thing) {
  if (thing.kind === "convoy") drawCart(pen);
  else pen.place({ y: -4, scale: 2.6 }, () => drawChest(pen, thing));
}

/** A stranded convoy's cart: tipped onto its bare axle, with the wheel and half the load on the ground. */
function drawCart(pen) {
  pen.flat.oval(0, 12, 32, 6, SHADE);
  pen.place({ y: 2, turn: 0.22 }, () => {
    pen.line("M-16 0l-16 2", DARK_WOOD, 2);
    crate(pen, -10, -6, 11);
    pen.shape("M-17-6q-3-20 7-20h5l3 7-5 2 2 5-6-1-1 7z", BONE);
    pen.box(-18, -7, 36, 9, WOOD);
    pen.flat.line("M-18-2.5h36", DARK_WOOD);
    pen.place({ x: -10, y: 5, scale: 0.85 }, ICONS.wheel);
  });
  crate(pen, 26, 9);
  barrel(pen, 35, 14);
  pen.place({ x: -22, y: 14, scale: 0.65 }, ICONS.purse);
  pen.place({ x: 12, y: 18 }, () => {
    pen.context.scale(0.95, 0.45);
    ICONS.wheel(pen);
  });
}
