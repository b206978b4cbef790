/** Where monsters live. */

import { ICONS } from "./icons.js";
import { arch, barrel, palisade, pennant, tent, yard } from "./masonry.js";
import { BONE, DARK_WOOD, INK, LIGHT, RED, SHADE, WOOD } from "./pen.js";

function eyes(pen, x, y, color) {
  pen.flat.line(`M${x - 4} ${y}l2 1m4 0l2-1`, color, 1.8);
}

function bones(pen, x, y) {
  pen.line(`M${x - 5} ${y}l10-4m-10-1l10 6`, BONE, 1.5);
}

function totem(pen, x, y) {
  pen.line(`M${x} ${y}v-30`, DARK_WOOD, 2);
  pen.place({ x, y: y - 33, scale: 0.8 }, ICONS.skull);
}

function ratNest(pen) {
  pen.shape("M-44 34q2-30 22-32q8-26 30-20q16 4 18 22q16 6 18 30q-44 12-88 0z", "#8a6a44");
  pen.flat.shape("M8-18q16 4 18 22q16 6 18 30l-20 4q4-34-16-56z", SHADE);
  pen.flat.line("M-30 8l-9-7M-8-10l-6-11M14-10l9-10M30 14l11-5M-14 10l9-3M2-6l8 2", "#d9ae54", 1.6);
  for (const [x, y, width] of [
    [0, 38, 24],
    [-28, 32, 13],
    [22, 16, 12],
  ]) {
    arch(pen, x, y, width, width, INK);
    eyes(pen, x, y - width / 2, "#ff5d52");
  }
  bones(pen, 30, 42);
}

function cave(pen) {
  pen.shape("M-46 36l5-34 17-14 12-24 24 4 12 22 16 12 6 34z", "#7f8591");
  pen.flat.shape("M12-32l12 22 16 12 6 34h-24l-6-40z", SHADE);
  pen.flat.shape("M-41 2l17-14 12-24 10 2-12 28z", LIGHT);
  pen.shape("M-20 37l4-26 16-11 16 11 4 26z", "#17121a");
  eyes(pen, -5, 20, "#ffe95e");
  eyes(pen, 8, 28, "#ffe95e");
  bones(pen, -30, 42);
  pen.place({ x: 30, y: 38, scale: 0.6 }, ICONS.skull);
}

function goblinCamp(pen) {
  palisade(pen, { from: -44, to: 44, y: 6, height: 18, color: DARK_WOOD });
  tent(pen, { y: 14, width: 50, height: 52, color: "#a8522f" });
  tent(pen, { x: -28, y: 38, width: 36, height: 32, color: "#8b8f3f" });
  tent(pen, { x: 28, y: 38, width: 36, height: 32, color: "#a98452" });
  pen.place({ y: 34, scale: 0.8 }, ICONS.flame);
  totem(pen, 42, 8);
}

function banditHideout(pen) {
  pen.box(-32, 2, 56, 34, "#5f4a3a");
  pen.flat.line("M-22 2v34M-12 2v34M12 2v34", INK);
  pen.shape("M-38 6l8-28 54 6 6 24z", "#3d3a42");
  pen.flat.box(-16, -12, 14, 10, "#7d5a3a");
  arch(pen, 0, 36, 14, 22, INK);
  pennant(pen, 16, -16, "#1c1a1f", 26);
  barrel(pen, -38, 42);
  pen.place({ x: 34, y: 34 }, ICONS.chest);
}

function orcFort(pen) {
  pen.box(-18, -34, 36, 50, "#5a4034");
  pen.shape("M-26-32l26-24 26 24z", "#8c2723");
  pen.shape("M-20-36q-16-4-14-22q4 12 20 14zM20-36q16-4 14-22q-4 12-20 14z", BONE);
  pen.place({ y: -16 }, ICONS.skull);
  palisade(pen, { from: -46, to: 44, y: 40, height: 32, color: "#6d4a30" });
  pen.flat.line("M-46 18h90", "#3d3a42", 3);
  arch(pen, 0, 40, 22, 27, INK);
  for (const x of [-40, 34]) pennant(pen, x, 4, RED, 24);
}

function warren(pen) {
  cave(pen);
  pen.line("M-20 37v-28h40v28", WOOD, 3);
}

const LAIRS = {
  rat_nest: ratNest,
  wolf_den: cave,
  goblin_camp: goblinCamp,
  bandit_hideout: banditHideout,
  orc_fort: orcFort,
};

export function drawLair(pen, { kind, size }) {
  pen.place({ scale: size / 3 }, () => {
    yard(pen, 52, "#54432f");
    (Object.hasOwn(LAIRS, kind) ? LAIRS[kind] : warren)(pen);
  });
}
