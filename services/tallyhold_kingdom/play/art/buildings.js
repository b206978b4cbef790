/** The crown's buildings. Each has its own outline, roof colour and emblem. */

import { ICONS } from "./icons.js";
import {
  arch,
  barrel,
  battlements,
  cone,
  crate,
  door,
  gable,
  pennant,
  roof,
  signboard,
  stonework,
  timberwork,
  windows,
  yard,
} from "./masonry.js";
import { BLUE, BONE, DARK_WOOD, GOLD, INK, LIGHT, PLASTER, RED, SHADE, STONE, WOOD } from "./pen.js";

const MARBLE = "#f4f0e6";

function turret(pen, { x, y, width, height, color, wall, peak = width * 1.2 }) {
  stonework(pen, { x, y, width, height, color: wall });
  cone(pen, { x, y: y - height, width, height: peak, color });
  windows(pen, y - height + 20, [x - 1]);
}

function castle(pen, color, level) {
  yard(pen, 82, "#a9a08c");
  for (const x of [-58, 58]) turret(pen, { x, y: 0, width: 26, height: 44 + level * 6, color });
  stonework(pen, { y: 0, width: 96, height: 30, color: "#a39d92" });
  battlements(pen, { y: -30, width: 92, color: "#a39d92" });
  pen.flat.box(-62, 0, 124, 44, "#8f866f");
  const keep = 62 + level * 8;
  turret(pen, { x: 0, y: 34 - keep, width: 28, height: 30, color, wall: "#d2ccc0" });
  pennant(pen, 0, -28 - keep, GOLD, 16);
  stonework(pen, { y: 34, width: 68, height: keep, color: "#d2ccc0" });
  battlements(pen, { y: 34 - keep, width: 68, color: "#d2ccc0" });
  windows(pen, 58 - keep, [-22, 20]);
  pen.shape(`M-10 ${42 - keep}h20v30l-10-6-10 6z`, color);
  pen.place({ y: 53 - keep, scale: 0.75 }, ICONS.crown);
  stonework(pen, { y: 74, width: 120, height: 32 });
  battlements(pen, { y: 42, width: 112 });
  for (const x of [-62, 62]) {
    turret(pen, { x, y: 78, width: 30, height: 52, color });
    if (level > 1) pennant(pen, x, -8, level > 2 ? GOLD : RED, 14);
  }
  stonework(pen, { y: 78, width: 44, height: 44, color: "#d2ccc0" });
  battlements(pen, { y: 34, width: 44, color: "#d2ccc0" });
  arch(pen, 0, 78, 24, 31, "#3a2a22");
  pen.flat.line("M-6 50v16M0 48v18M6 50v16M-11 56h22M-11 62h22", "#8a8478", 1.2);
}

function warriorGuild(pen, color) {
  stonework(pen, { y: 40, width: 72, height: 36 });
  roof(pen, { y: 4, width: 68, height: 32, color });
  for (const x of [-35, 35]) {
    stonework(pen, { x, y: 43, width: 20, height: 52 });
    battlements(pen, { x, y: -9, width: 20 });
    pen.place({ x, y: 14, scale: 0.7 }, ICONS.shield);
  }
  door(pen, 0, 40, 18, 23);
  signboard(pen, 0, -4, "sword", "#7c2420");
}

function rangerGuild(pen, color) {
  pen.shape("M30-46l13 24h-6l11 22h-36l11-22h-6z", "#2f6b3a");
  pen.box(-40, 8, 64, 32, WOOD);
  pen.flat.line("M-40 15h64M-40 21h64M-40 27h64M-40 34h64", DARK_WOOD);
  roof(pen, { x: -8, y: 10, width: 66, height: 32, color });
  gable(pen, { y: 16, width: 38, height: 34, color, wall: "#b98450" });
  door(pen, 0, 40);
  windows(pen, 30, [-27]);
  pen.line("M32 44l5-14 5 14", WOOD, 1.5);
  pen.disc(37, 28, 8, BONE);
  pen.flat.disc(37, 28, 5.5, RED);
  pen.flat.disc(37, 28, 2.5, BONE);
  signboard(pen, 0, 4, "bow", "#24542d");
}

function clericGuild(pen, color) {
  stonework(pen, { y: 40, width: 78, height: 28, color: MARBLE });
  roof(pen, { y: 12, width: 78, height: 24, color });
  stonework(pen, { y: 42, width: 30, height: 72, color: MARBLE });
  cone(pen, { y: -30, width: 30, height: 30, color });
  arch(pen, 0, -10, 12, 15, INK);
  pen.flat.shape("M-4-12q0-9 4-9t4 9z", GOLD);
  windows(pen, 32, [-28, 28], "#9fdcff");
  door(pen, 0, 42);
  signboard(pen, 0, 7, "heal", "#1f6f78");
}

function wizardGuild(pen, color) {
  turret(pen, { x: 27, y: 38, width: 20, height: 34, color, wall: "#aab0cc" });
  stonework(pen, { x: -26, y: 40, width: 30, height: 22, color: "#aab0cc" });
  roof(pen, { x: -26, y: 18, width: 28, height: 16, color });
  stonework(pen, { y: 42, width: 34, height: 68, color: "#c2c7e0" });
  cone(pen, { y: -26, width: 40, height: 46, color });
  pen.place({ x: -3, y: -38, scale: 0.55 }, ICONS.moon);
  windows(pen, -8, [0], "#9fdcff");
  door(pen, 0, 42);
  signboard(pen, 0, 8, "star", "#3a2a86");
}

function necromancerGuild(pen, color) {
  for (const x of [-32, 32]) {
    stonework(pen, { x, y: 38, width: 14, height: 44, color: "#66626f" });
    cone(pen, { x, y: -6, width: 10, height: 32, color });
  }
  stonework(pen, { y: 40, width: 52, height: 36, color: "#7b7786" });
  gable(pen, { y: 4, width: 54, height: 44, color, wall: "#66626f" });
  arch(pen, 0, 40, 16, 24, "#74f0a0");
  windows(pen, 14, [-32, 32], "#74f0a0");
  for (const x of [-41, 22, 41]) arch(pen, x, 46, 8, 12, STONE);
  signboard(pen, 0, -6, "skull", "#231d2e");
}

function stall(pen, x, y, color) {
  pen.flat.box(x - 18, y - 26, 36, 18, "#4a3526");
  pen.line(`M${x - 18} ${y}v-28M${x + 18} ${y}v-28`, WOOD, 1.6);
  for (const [n, ware] of [RED, "#8fd14f", GOLD, "#7fc4ff"].entries())
    pen.disc(x - 12 + n * 8, y - 11, 3, ware);
  pen.box(x - 19, y - 9, 38, 9, "#c99a5b");
  pen.shape(`M${x - 21} ${y - 23}l3-16h36l3 16z`, BONE);
  for (let n = 0; n < 6; n++) {
    const stripe = `M${x - 21 + n * 7} ${y - 23}L${x - 18 + n * 6} ${y - 39}h6L${x - 14 + n * 7} ${y - 23}q-3.5 6-7 0z`;
    pen.flat.shape(stripe, n % 2 ? BONE : color);
  }
}

function market(pen, color) {
  stall(pen, 0, 6, color);
  stall(pen, -25, 40, RED);
  stall(pen, 25, 40, BLUE);
  barrel(pen, -34, 2);
  crate(pen, 33, 2);
  signboard(pen, 0, -35, "potion", "#a3591a");
}

function forge(pen, color) {
  stonework(pen, { x: 24, y: 0, width: 16, height: 44, color: "#9a6a55" });
  for (const puff of [0, 1, 2]) pen.flat.disc(25 + puff * 5, -50 - puff * 8, 5 + puff * 1.5, "#e6e2dc90");
  stonework(pen, { y: 40, width: 76, height: 34, color: "#948d84" });
  roof(pen, { y: 6, width: 76, height: 30, color });
  arch(pen, 21, 38, 22, 24, "#3a1a12");
  pen.place({ x: 21, y: 28, scale: 0.95 }, ICONS.flame);
  door(pen, -2, 40);
  pen.place({ x: -28, y: 37 }, ICONS.anvil);
  signboard(pen, -8, -6, "hammer", "#8c3b1c");
}

function inn(pen, color) {
  stonework(pen, { y: 40, width: 70, height: 24 });
  timberwork(pen, { y: 17, width: 78, height: 26 });
  pen.box(-28, -46, 9, 16, "#9a6a55");
  roof(pen, { y: -9, width: 78, height: 28, color });
  windows(pen, 10, [-28, -10, 10, 28]);
  windows(pen, 33, [-21, 20]);
  door(pen, 0, 40);
  barrel(pen, 40, 44);
  signboard(pen, 0, -19, "mug", DARK_WOOD);
}

function temple(pen, color) {
  pen.shape("M-26-12a26 30 0 0 1 52 0z", color);
  pen.flat.shape("M-18-16q0-18 14-22q-8 8-8 22z", LIGHT);
  pen.place({ y: -50, scale: 0.9 }, ICONS.sun);
  stonework(pen, { y: 36, width: 72, height: 36, color: "#a9a294" });
  door(pen, 0, 36, 13, 24);
  for (const x of [-36, -18, 11, 29]) pen.box(x, 2, 7, 34, MARBLE);
  pen.shape("M-43 4v-5l43-21 43 21v5z", MARBLE);
  pen.disc(0, -7, 5, color);
  pen.box(-41, 35, 82, 4, MARBLE);
  pen.box(-45, 40, 90, 4, MARBLE);
}

function library(pen, color) {
  stonework(pen, { y: 40, width: 80, height: 42, color: "#c4866a" });
  roof(pen, { y: -2, width: 80, height: 26, color });
  gable(pen, { y: 0, width: 40, height: 36, color });
  for (const x of [-31, -18, 18, 31]) arch(pen, x, 30, 7, 22, "#bfe6ff");
  door(pen, 0, 40, 15, 24);
  signboard(pen, 0, -6, "book", "#1f3f66");
}

function taxOffice(pen, color) {
  stonework(pen, { y: 40, width: 60, height: 44, color: "#dcc99a" });
  roof(pen, { y: -4, width: 60, height: 24, color });
  windows(pen, 22, [-19, 18]);
  door(pen, 0, 40, 15, 22);
  for (const x of [-36, 36]) pen.place({ x, y: 36, scale: 0.9 }, ICONS.purse);
  signboard(pen, 0, -6, "coin", "#5c1f3a");
}

function tradingPost(pen, color) {
  timberwork(pen, { x: -8, y: 38, width: 66, height: 30, color: "#c99a5b" });
  roof(pen, { x: -8, y: 8, width: 66, height: 30, color });
  pen.line("M36 38v-56h-10m10 0h10v16", WOOD, 2);
  crate(pen, 45, 6, 8);
  door(pen, -2, 38, 24, 23);
  for (const [x, y] of [
    [28, 44],
    [40, 44],
    [34, 33],
  ])
    crate(pen, x, y);
  barrel(pen, -36, 44);
  signboard(pen, -8, -6, "wheel", PLASTER);
}

function house(pen, color) {
  timberwork(pen, { y: 14, width: 26, height: 17 });
  pen.box(5, -22, 5, 9, "#9a6a55");
  roof(pen, { y: -2, width: 24, height: 15, color });
  door(pen, -4, 14, 7, 11);
  pen.box(4, 4, 4, 4, "#ffd76e");
}

function wall(pen) {
  pen.box(-16, -18, 32, 14, "#8f897e");
  stonework(pen, { y: 16, width: 32, height: 20 });
  battlements(pen, { y: -4, width: 28 });
}

function guardTower(pen, color, level) {
  const height = 38 + level * 6;
  pennant(pen, 0, 10 - height, color);
  stonework(pen, { y: 15, width: 22, height });
  battlements(pen, { y: 15 - height, width: 25 });
  pen.flat.line(`M-1 ${26 - height}v8`, INK, 2.5);
  door(pen, 0, 15, 8, 12);
}

function arcaneSpire(pen, color) {
  pen.flat.disc(0, -40, 15, `${color}50`);
  pen.flat.oval(4, 14, 15, 5, SHADE);
  pen.shape("M-11 15l6-12 2-29h6l2 29 6 12z", "#c2c7e0");
  pen.line("M-8-32q8 12 16 0", GOLD, 1.6);
  pen.place({ y: -41, scale: 1.1 }, ICONS.crystal);
}

/** A kind that a game adds in its own rules. */
function hall(pen, color) {
  timberwork(pen, { y: 40, width: 72, height: 32 });
  roof(pen, { y: 8, width: 72, height: 32, color });
  windows(pen, 30, [-24, 24]);
  door(pen, 0, 40);
}

const LOOKS = {
  castle: { draw: castle, size: 5, color: BLUE, icon: "crown" },
  warrior_guild: { draw: warriorGuild, size: 3, color: RED, icon: "sword" },
  ranger_guild: { draw: rangerGuild, size: 3, color: "#3f8f4a", icon: "bow" },
  cleric_guild: { draw: clericGuild, size: 3, color: "#3fb0b8", icon: "heal" },
  wizard_guild: { draw: wizardGuild, size: 3, color: "#6a4fd0", icon: "star" },
  necromancer_guild: { draw: necromancerGuild, size: 3, color: "#3b3148", icon: "skull" },
  market: { draw: market, size: 3, color: "#f08a2c", icon: "potion" },
  forge: { draw: forge, size: 3, color: "#555c66", icon: "hammer" },
  inn: { draw: inn, size: 3, color: "#d9ae54", icon: "mug" },
  temple: { draw: temple, size: 3, color: GOLD, icon: "sun" },
  library: { draw: library, size: 3, color: "#33608f", icon: "book" },
  tax_office: { draw: taxOffice, size: 3, color: "#9c3563", icon: "coin" },
  trading_post: { draw: tradingPost, size: 3, color: "#7d5a3a", icon: "wheel" },
  house: { draw: house, size: 1, color: "#c9693f", icon: "home" },
  wall: { draw: wall, size: 1, color: "#77726a", icon: "bricks" },
  guard_tower: { draw: guardTower, size: 1, color: BLUE, icon: "tower" },
  arcane_spire: { draw: arcaneSpire, size: 1, color: "#4fc3f0", icon: "crystal" },
};
const OTHER = { draw: hall, size: 3, color: "#8a7f72", icon: "home" };

/** @param {string} kind @returns {{size: number, color: string, icon: string}} */
export function buildingLook(kind) {
  return Object.hasOwn(LOOKS, kind) ? LOOKS[kind] : OTHER;
}

/** At level 0 it is a building site. */
export function drawBuilding(pen, { kind, size, level }) {
  const look = buildingLook(kind);
  if (level === 0) return pen.place({ scale: Math.max(size / 3, 0.4) }, () => site(pen, look));
  pen.place({ scale: size / look.size }, () => {
    if (look.size === 3) yard(pen, 47);
    look.draw(pen, look.color, Math.min(level, 3));
    if (look.size === 3) {
      for (let n = 1; n < Math.min(level, 3); n++) pennant(pen, -54 + n * 8, 46, GOLD, 44 - n * 10);
    }
  });
}

function site(pen, look) {
  yard(pen, 47);
  stonework(pen, { y: 38, width: 66, height: 13 });
  pen.line(
    "M-36 40v-50M-12 40v-54M12 40v-54M36 40v-50M-40 12h80M-40-6h80M-36 12l24-18M36 12l-24-18",
    "#c99a5b",
    2,
  );
  crate(pen, 40, 46);
  signboard(pen, 0, 4, look.icon, look.color);
}
