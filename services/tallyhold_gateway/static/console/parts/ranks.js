/** The columns that every list of the richest has. */

import { figure } from "../ui/amounts.js";
import { playerLink } from "../ui/links.js";
import { badge, chips } from "../ui/widgets.js";

export function markedPlayer(id, frozen) {
  return chips([playerLink(id), frozen && badge("frozen", "bad")]);
}

/** @param {string} asset */
export function rankColumns(asset) {
  return {
    Player: (rank) => markedPlayer(rank.player, rank.frozen),
    "#Balance": (rank) => figure(rank.balance, asset),
  };
}
