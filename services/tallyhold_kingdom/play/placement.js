/** Foresees whether a building would be allowed, for the preview. The server has the last word. */

import { distance } from "./realm.js";

/**
 * @param {import("./realm.js").Realm} realm @param {object} offer One of the crown's `buildings`.
 * @param {import("./realm.js").Point} at
 * @returns {{tiles: {at: import("./realm.js").Point, free: boolean}[], objection: string}}
 */
export function survey(realm, offer, at) {
  const radius = offer.size >> 1;
  const square = [];
  for (let y = -radius; y <= radius; y++) {
    for (let x = -radius; x <= radius; x++) square.push([at[0] + x, at[1] + y]);
  }
  const buildings = realm.all("building");

  const isOpen = (tile) =>
    ".=".includes(realm.tile(...tile)) && !buildings.some((building) => covers(building, tile));
  const doors = buildings.filter((building) => hasDoor(realm, building)).map(doorOf);
  const tiles = square.map((tile) => ({
    at: tile,
    free: isOpen(tile) && !doors.some((door) => !distance(door, tile)),
  }));
  if (offer.has_door) {
    const door = doorOf({ at, size: offer.size });
    tiles.push({ at: door, free: isOpen(door) });
  }
  return { tiles, objection: objection(realm, offer, at, tiles) };
}

function objection(realm, offer, at, tiles) {
  const { castle } = realm;
  const fromCastle = Math.floor(distance(at, castle.at));
  if (castle.level < offer.castle_level) return `Needs a level ${offer.castle_level} castle`;
  if (tiles.some((tile) => realm.tile(...tile.at) === "?")) return "Unexplored ground";
  if (tiles.some((tile) => !tile.free)) return "Something is in the way";
  if (realm.all("lair").some((lair) => distance(lair.at, at) <= offer.lair_distance))
    return "Too close to a lair";
  if (fromCastle < offer.castle_distance)
    return `${fromCastle} of ${offer.castle_distance} tiles from the castle`;
  return offer.price > realm.gold.treasury ? "Not enough gold" : "";
}

function covers({ at, size }, [x, y]) {
  return Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y)) <= size >> 1;
}

function hasDoor(realm, { kind }) {
  return realm.crown.buildings.find((offer) => offer.building_type === kind)?.has_door ?? true;
}

function doorOf({ at, size }) {
  return [at[0], at[1] + (size >> 1) + 1];
}
