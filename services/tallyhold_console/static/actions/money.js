/** Grants, refunds and reversals. */

import { call, get } from "../api.js";
import { act } from "../ui/dialog.js";
import { amountField, noteField, pair, textField } from "../ui/fields.js";
import { amounts } from "../ui/format.js";
import { transferLink } from "../ui/links.js";
import { toast } from "../ui/widgets.js";

const GRANTING_ACCOUNT = "world:support";
const TRADES = new Map([
  ["shop_purchase", "purchase"],
  ["shop_sale", "sale"],
]);

/** @param {string} player */
export function grant(player) {
  act({
    title: `Grant to ${player}`,
    about: `It enters the game from ${GRANTING_ACCOUNT}.`,
    fields: [
      pair(amountField("amount"), textField("asset", { value: "coins", required: true })),
      textField("reason", {
        value: "operator_grant",
        required: true,
        help: "The economy page totals by it.",
      }),
      noteField(),
    ],
    submit: "Grant",
    send: ({ amount, asset, reason, note }, key) => {
      const moves = [{ from: GRANTING_ACCOUNT, to: `player:${player}`, asset, amount }];
      return call("POST", "/v1/transfers", { body: { reason, moves, metadata: { note } }, key });
    },
    done: (transfer) => ["Granted, by transfer ", transferLink(transfer.id)],
  });
}

/** @param {"purchase" | "sale"} kind @param {string} id */
export function refund(kind, id) {
  act({
    title: `Refund this ${kind}`,
    about: "Items and money both go back, at the prices then paid. The player must still hold what they got.",
    fields: noteField(),
    submit: "Refund",
    send: (body, key) => call("POST", `/v1/shop/${kind}s/${id}/refund`, { body, key }),
    done: ({ trade }) => `Refunded the ${kind} of ${amounts(trade.total)}.`,
  });
}

/** @param {string} id */
function reverse(id) {
  act({
    title: "Reverse this transfer",
    about: `A new transfer mirrors every move of ${id}. Both stay in the log.`,
    fields: noteField(),
    submit: "Reverse",
    danger: true,
    send: (body, key) => call("POST", `/v1/transfers/${id}/reversal`, { body, key }),
    done: (transfer) => ["Reversed, by transfer ", transferLink(transfer.id)],
  });
}

/** @returns {"purchase" | "sale" | false | undefined} */
export function tradeKindOf(transfer) {
  return transfer.actor === "service:shop" && TRADES.get(transfer.reason);
}

/** Only a service can undo its own transfer, and only the shop offers to. @returns {[string, () => void] | null} */
export function remedyFor(transfer) {
  const kind = tradeKindOf(transfer);
  if (kind) return ["Refund", () => refund(kind, transfer.reference)];
  return transfer.actor.startsWith("service:") ? null : ["Reverse", () => reverse(transfer.id)];
}

/** For a line of history, which does not say who made its transfer. @param {string} id */
export async function undo(id) {
  try {
    const transfer = await get(`/v1/transfers/${id}`);
    const [, open] = remedyFor(transfer) ?? [];
    if (open) open();
    else
      toast(`This was made by ${transfer.actor}, so it cannot be undone alone. Grant or claw back instead.`);
  } catch (problem) {
    toast(problem.message);
  }
}
