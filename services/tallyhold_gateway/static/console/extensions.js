/** The places on shared pages that a system's module adds to. An error in one is that system's alone. */

import { systems } from "./systems.js";
import { h } from "./ui/dom.js";
import { notice } from "./ui/widgets.js";

/** @typedef {"player" | "playerAside" | "guild" | "item" | "market"} Place */

/** The systems that have panels there. @param {Place} place */
export function systemsAt(place) {
  return systems.filter(({ adds }) => adds.panels?.[place]);
}

/** @param {Place} place @param {import("./routes.js").Visit} visit */
export function panelsFor(place, visit, from = systemsAt(place)) {
  return from.flatMap((system) => guarded(system, () => system.adds.panels[place](visit)) || []);
}

/** Rows to put among its facts. @param {"player" | "guild" | "item"} kind @param {object} record */
export function detailsOf(kind, record) {
  const rowsOf = (system) =>
    guarded(
      system,
      () => system.adds.details?.[kind]?.(record),
      (failure) => ({ [system.title]: failure }),
    );
  return Object.assign({}, ...systems.map(rowsOf));
}

/** What the system that made a transfer says of it. @returns {{reference?: any, undo?: [string, () => void]}} */
export function makersView(transfer) {
  const maker = systems.find(({ name }) => transfer.actor === `service:${name}`);
  const view = () => maker?.adds.ownTransfer?.(transfer);
  return guarded(maker, view, () => null) ?? {};
}

/** A link to what an operator's action was done to, if a system knows that action. */
export function auditSubject(entry) {
  const system = systems.find(({ adds }) => adds.audit?.[entry.action]);
  return system && guarded(system, () => system.adds.audit[entry.action](entry));
}

/** @param {import("./systems.js").System} system @param {string} cause */
export function failureNotice({ name }, cause) {
  return notice("bad", [h("b", `The console module of ${name} failed. `), cause]);
}

/** What `make` gives, or if it throws, what `instead` makes of a notice that says so. */
export function guarded(system, make, instead = (failure) => failure) {
  try {
    return make();
  } catch (error) {
    reportError(error);
    return instead(failureNotice(system, String(error)));
  }
}
