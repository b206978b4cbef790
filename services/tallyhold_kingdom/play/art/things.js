/** Picks the picture of anything on the map. */

import { drawBuilding } from "./buildings.js";
import { drawLair } from "./lairs.js";
import { drawMonster } from "./monsters.js";
import { drawCaravan, drawFolk, drawHero } from "./people.js";
import { drawPlain } from "./plain.js";
import { drawBounty, drawChest, drawDiscovery } from "./props.js";

const PROPS = { bounty: drawBounty, chest: drawChest, discovery: drawDiscovery };
const DETAILED = {
  building: drawBuilding,
  lair: drawLair,
  hero: drawHero,
  monster: drawMonster,
  caravan: drawCaravan,
};

/**
 * @param {import("./pen.js").Pen} pen
 * @param {{category: string, kind: string, size: number, level: number}} thing
 * @param {{pose?: import("./figure.js").Pose, plain?: boolean}} [manner]
 */
export function drawThing(pen, thing, { pose = "stand", plain = false } = {}) {
  const draw = PROPS[thing.category] ?? (plain ? drawPlain : (DETAILED[thing.category] ?? drawFolk));
  draw(pen, thing, pose);
}

/** How far its picture can reach from the origin. @returns {{side: number, up: number, down: number}} */
export function extentOf({ category, size, boss }) {
  if (category === "building" || category === "lair") {
    return { side: size * 16 + 14, up: size * 16 + 52, down: size * 18 + 8 };
  }
  if (boss) return { side: 68, up: 80, down: 26 };
  return { side: category === "monster" ? 54 : 44, up: 46, down: 26 };
}
