/** A list of transfers. */

import { h } from "../ui/dom.js";
import { count, number } from "../ui/format.js";
import { accountLink, actorLink, assetLink, reasonLink, transferLink } from "../ui/links.js";
import { listPanel } from "../ui/table.js";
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
  return h("span.keyed", accountLink(move.from), muted("→"), accountLink(move.to), more);
}

function amount(move) {
  return move && [number(move.amount), " ", assetLink(move.asset)];
}
