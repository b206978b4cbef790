/** A player's purchases and sales, and refunding one. */

import {
  act,
  amounts,
  badge,
  button,
  call,
  chips,
  empty,
  exactTime,
  facts,
  h,
  itemLink,
  listPanel,
  mirrorOf,
  muted,
  noteField,
  number,
  referenceLink,
  sentence,
  when,
} from "tallyhold/console";

const TRADES = new Map([
  ["shop_purchase", "purchase"],
  ["shop_sale", "sale"],
]);

export function tradesPanel(player) {
  const line = ({ quantity, item }) => h("span", muted(`${number(quantity)} × `), itemLink(item));
  const summary = (trade) =>
    facts({ Time: exactTime(trade.at), Items: chips(trade.lines.map(line)), Total: amounts(trade.total) });
  const columns = {
    "~Time": (trade) => when(trade.at),
    "~Trade": (trade) => referenceLink(trade.id),
    Kind: (trade) => sentence(trade.kind),
    Items: (trade) => chips(trade.lines.map(line)),
    "#Total": (trade) => amounts(trade.total),
    "!Actions": (trade) =>
      trade.refunded_at
        ? badge("refunded")
        : button("Refund", () => refund(trade.kind, trade.id, summary(trade)), "small"),
  };
  const none = () => empty("No purchases or sales");
  return listPanel(
    { title: "Shop" },
    { path: "/v1/shop/history", query: { limit: 5 }, player, columns, none },
  );
}

/** A trade is undone by its refund. */
export function ownTransfer(transfer) {
  const kind = TRADES.get(transfer.reason);
  return { undo: kind && ["Refund", () => refund(kind, transfer.reference, mirrorOf(transfer))] };
}

/** @param {"purchase" | "sale"} kind @param {string} id @param {any} what Shows what goes back. */
function refund(kind, id, what) {
  act({
    title: `Refund this ${kind}`,
    about: "Items and money both go back, at the prices then paid. The player must still hold what they got.",
    fields: [what, noteField()],
    submit: "Refund",
    send: (body, key) => call("POST", `/v1/shop/${kind}s/${id}/refund`, { body, key }),
    done: ({ trade }) => `Refunded the ${kind} of ${amounts(trade.total)}.`,
  });
}
