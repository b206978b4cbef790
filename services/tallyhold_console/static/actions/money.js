/** Grants, refunds and reversals. */

import { call, get } from "../api.js";
import { game, isOn } from "../game.js";
import { movesTable } from "../parts/transfers.js";
import { amounts, unitsOf } from "../ui/amounts.js";
import { act } from "../ui/dialog.js";
import { amountField, assetField, noteField, pair, textField } from "../ui/fields.js";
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
      pair(amountField("amount"), assetField("asset", { value: game.main_currency, required: true })),
      textField("reason", {
        value: "operator_grant",
        required: true,
        help: "The economy page totals by it.",
      }),
      noteField(),
    ],
    submit: "Grant",
    send: async ({ amount, asset, reason, note }, key) => {
      const moves = [
        { from: GRANTING_ACCOUNT, to: `player:${player}`, asset, amount: unitsOf(amount, asset) },
      ];
      return call("POST", "/v1/transfers", { body: { reason, moves, metadata: { note } }, key });
    },
    done: (transfer) => ["Granted, by transfer ", transferLink(transfer.id)],
  });
}

/** @param {"purchase" | "sale"} kind @param {string} id @param {any} what Shows what goes back. */
export function refund(kind, id, what) {
  act({
    title: `Refund this ${kind}`,
    about: "Items and money both go back, at the prices then paid. The player must still hold what they got.",
    fields: [what, noteField()],
    submit: "Refund",
    send: (body, key) => call("POST", `/v1/shop/${kind}s/${id}/refund`, { body, key }),
    done: ({ trade }) => `Refunded the ${kind} of ${amounts(trade.total)}.`,
  });
}

function reverse(transfer) {
  act({
    title: "Reverse this transfer",
    about: "A new transfer makes these moves. Both stay in the log.",
    fields: [mirrorOf(transfer), noteField()],
    submit: "Reverse",
    danger: true,
    send: (body, key) => call("POST", `/v1/transfers/${transfer.id}/reversal`, { body, key }),
    done: (reversal) => ["Reversed, by transfer ", transferLink(reversal.id)],
  });
}

function mirrorOf({ moves }) {
  const made = moves.filter((move) => move.amount);
  return movesTable(made.map((move) => ({ ...move, from: move.to, to: move.from })).reverse(), 6);
}

/** @returns {"purchase" | "sale" | false | undefined} */
export function tradeKindOf(transfer) {
  return transfer.actor === "service:shop" && TRADES.get(transfer.reason);
}

/** Only a service can undo its own transfer, and only the shop offers to. @returns {[string, () => void] | null} */
export function remedyFor(transfer) {
  const kind = tradeKindOf(transfer);
  if (kind && isOn("shop")) return ["Refund", () => refund(kind, transfer.reference, mirrorOf(transfer))];
  return transfer.actor.startsWith("service:") ? null : ["Reverse", () => reverse(transfer)];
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
