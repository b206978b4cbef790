/** A list of transfers, and the moves of one. */

import { figure } from "../ui/amounts.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { accountLink, actorLink, assetLink, reasonLink, transferLink } from "../ui/links.js";
import { listPanel, table } from "../ui/table.js";
import { empty, muted, when } from "../ui/widgets.js";

/** @param {import("../api.js").Query} query */
export function transfersPanel(frame, query, none = () => empty("No transfers")) {
  const isSought = (move) =>
    (!query.asset || move.asset === query.asset) &&
    (!query.account || [move.from, move.to].includes(query.account));
  const mainMove = (transfer) => transfer.moves.find(isSought) ?? transfer.moves[0];
  const columns = {
    Transfer: (transfer) => transferLink(transfer.id),
    "~Time": (transfer) => when(transfer.at),
    Reason: (transfer) => reasonLink(transfer.reason),
    "~Moves": (transfer) => route(mainMove(transfer), transfer.moves.length - 1),
    "#Amount": (transfer) => amount(mainMove(transfer)),
    "~Made by": (transfer) => actorLink(transfer.actor),
  };
  return listPanel({ title: "Transfers", ...frame }, { path: "/v1/transfers", query, columns, none });
}

/** A step of a clawback that found nothing to take has no move. */
function route(move, others) {
  if (!move) return muted("None");
  const more = others > 0 && h("span.badge.plain", { title: count(others, "other move") }, `+${others}`);
  return h("span.keyed.route", accountLink(move.from), muted("→"), accountLink(move.to), more);
}

function amount(move) {
  return move && [figure(move.amount, move.asset), " ", assetLink(move.asset)];
}

/** @param {{from: string, to: string, asset: string, amount: number}[]} moves @param {number} [atOnce] */
export function movesTable(moves, atOnce) {
  const columns = {
    From: (move) => accountLink(move.from),
    To: (move) => accountLink(move.to),
    "#Amount": amount,
  };
  return table(moves, columns, atOnce);
}
