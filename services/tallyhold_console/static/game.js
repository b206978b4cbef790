/** The game as its rules name it: the systems that are on, its currencies and their decimals. */

import { get } from "./api.js";

const PATIENCE_MS = 1000;

/** As `GET /v1/world` last gave it, or null while the ledger has not answered. */
export let game = null;

let onChange = () => {};

/** @param {() => void} listener */
export function whenGameChanges(listener) {
  onChange = listener;
}

/** Reads it again. A ledger that is down holds no page up: what was last known stands. */
export function followGame() {
  const reading = get("/v1/world").then(take, () => {});
  return Promise.race([reading, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

function take(latest) {
  if (JSON.stringify(latest) === JSON.stringify(game)) return;
  game = latest;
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
