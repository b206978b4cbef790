/** What the player holds, ready to use on the map. */

import { actorAt } from "./map/actors.js";
import { isEnemy } from "./realm.js";

/** @typedef {{type: "build" | "cast", name: string} | {type: "bounty", reward: number}} Tool */

/**
 * The order that a click with the tool gives.
 * @param {Tool} tool @param {import("./realm.js").Realm} realm @param {number[]} point On the map.
 */
export function orderOf(tool, realm, point) {
  const at = point.map(Math.round);
  if (tool.type === "build") return { type: "build", building_type: tool.name, at };
  if (tool.type === "cast") return { type: "cast", spell: tool.name, at };
  const quarry = actorAt(realm, point, performance.now(), isEnemy);
  return { type: "bounty", reward: tool.reward, ...(quarry ? { target: quarry.id } : { at }) };
}
