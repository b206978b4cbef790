/** The plain drawing, for slow devices: a token for each thing. Friends are round, and enemies are diamonds. */

import { buildingLook } from "./buildings.js";
import { ICONS } from "./icons.js";
import { monsterColor } from "./monsters.js";
import { BLUE, INK, RED, UNITS_PER_TILE } from "./pen.js";
import { heroColor } from "./people.js";

const FRIENDS = {
  collector: ["#9c3563", "purse"],
  caravan: ["#f1e2c0", "wheel"],
  worker: ["#c9853f", "hammer"],
  guard: [BLUE, "shield"],
  villager: ["#b9c7a0", "home"],
};

export function drawPlain(pen, entity) {
  if (entity.category === "building") plainSite(pen, entity, buildingLook(entity.kind));
  else if (entity.category === "lair") plainLair(pen, entity);
  else if (entity.category === "monster") plainMonster(pen, entity);
  else if (entity.category === "hero")
    token(pen, 13, heroColor(entity.kind), buildingLook(`${entity.kind}_guild`).icon);
  else if (entity.kind === "bone_guard") token(pen, 9, "#5b2a6e", "skull");
  else token(pen, 9, ...FRIENDS[entity.category]);
}

function plainSite(pen, { size, level }, { color, icon }) {
  const half = (size * UNITS_PER_TILE) / 2 - 2;
  pen.box(-half, -half, 2 * half, 2 * half, level ? color : `${color}50`);
  pen.place({ scale: Math.min(1.1 * size, 2.6) }, ICONS[icon]);
  for (let pip = 0; level > 1 && pip < level; pip++) pen.disc(7 - half + pip * 9, half - 7, 3, "#fff");
}

function plainLair(pen, { kind, size }) {
  plainSite(pen, { size, level: 1 }, { color: "#6e1c1c", icon: "flame" });
  pen.place({ y: size * 11, scale: 1.5 }, () => initialsOf(pen, kind));
}

function token(pen, radius, color, icon) {
  pen.disc(0, 0, radius + 1, "#fff");
  pen.flat.disc(0, 0, radius - 0.5, color);
  pen.place({ scale: radius / 13 }, ICONS[icon]);
}

function plainMonster(pen, { kind, boss }) {
  const diamond = (reach) => `M0 ${-reach}L${reach} 0 0 ${reach} ${-reach} 0z`;
  const reach = boss ? 22 : 16;
  pen.shape(diamond(reach), RED);
  pen.flat.shape(diamond(reach - 3.5), monsterColor(kind));
  initialsOf(pen, kind);
}

function initialsOf(pen, kind) {
  const initials = kind.split("_").map((word) => word.charAt(0).toUpperCase());
  const label = initials.length > 1 ? initials.slice(0, 2).join("") : initials[0] + kind.charAt(1);
  Object.assign(pen.context, {
    font: "bold 10px sans-serif",
    textAlign: "center",
    fillStyle: "#fff",
    strokeStyle: INK,
    lineWidth: 2.5,
  });
  pen.context.strokeText(label, 0, 3.5);
  pen.context.fillText(label, 0, 3.5);
}
