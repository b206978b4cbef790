/** The game as its rules name it: the systems that are on, its currencies and their decimals. */

import { get } from "./api.js";
import { loadSystems, useSystems } from "./systems.js";

const PATIENCE_MS = 1000;

/** As `GET /v1/world` last gave it, or null while the ledger has not answered. */
export let game = null;

let onChange = () => {};

/** @param {() => void} listener */
export function whenGameChanges(listener) {
  onChange = listener;
}

/** Reads it again. A ledger that is down holds no page up: what was last known stands. */
export async function followGame() {
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = get("/v1/world").catch(() => null);
  const taken = answer.then((latest) => latest && takeGame(latest)).catch(() => {});
  if (await Promise.race([answer, patience])) await taken;
}

/** The game is known only once its systems' modules are. @param {object} latest As `GET /v1/world` gave it. */
export async function takeGame(latest) {
  const isNew = () => JSON.stringify(latest) !== JSON.stringify(game);
  if (!isNew()) return;
  const loaded = await loadSystems(latest.systems);
  // Another reading may have come first.
  if (!isNew()) return;
  game = latest;
  useSystems(loaded);
  onChange();
}

/** Whether any of these systems is on. @param {...string} systems */
export function isOn(...systems) {
  return systems.some((system) => game?.systems.includes(system));
}

/** @param {string} asset */
export function isCurrency(asset) {
  return Boolean(game?.currencies.includes(asset));
}

/** @param {string} [asset] */
export function decimalsOf(asset) {
  return game && Object.hasOwn(game.decimals, asset) ? game.decimals[asset] : 0;
}
