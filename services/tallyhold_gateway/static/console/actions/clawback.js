/** Takes back what a set of transfers gave, after showing what that comes to. */

import { call, Problem } from "../api.js";
import { game } from "../game.js";
import { amount, figure } from "../ui/amounts.js";
import { act } from "../ui/dialog.js";
import { assetField, noteField, pair, textField, timeField } from "../ui/fields.js";
import { count, number } from "../ui/format.js";
import { playerLink } from "../ui/links.js";
import { table } from "../ui/table.js";
import { notice, stats } from "../ui/widgets.js";

/** @param {{reason?: string, asset?: string, since?: string, until?: string}} given */
export function clawBack(given) {
  act({
    title: "Claw back",
    about:
      "Takes back what the transfers with this reason gave to every player, as far as their wallets still " +
      "hold it. Nothing is taken twice. An empty time leaves that end of the period open.",
    wide: true,
    fields: [
      pair(
        textField("reason", { value: given.reason, required: true }),
        assetField("asset", { value: given.asset ?? game.main_currency, required: true }),
      ),
      pair(timeField("since", given.since), timeField("until", given.until)),
      noteField(),
    ],
    preview: { label: "Preview", show: preview },
    submit: "Claw back",
    danger: true,
    send: (body, key) => call("POST", "/v1/clawbacks", { body, key }),
    done: ({ recovered, asset, players, shortfall }) =>
      `Recovered ${amount(recovered, asset)} from ${count(players, "player")}. The shortfall is ${figure(shortfall, asset)}.`,
  });
}

async function preview(body) {
  const takings = await call("POST", "/v1/clawbacks", { body, query: { dry_run: true } });
  if (!takings.players)
    throw new Problem(404, { detail: "No such transfer has anything left to take back." });
  const of = (units) => figure(units, body.asset);
  const columns = {
    "Given most": (debtor) => playerLink(debtor.player),
    "#Given": (debtor) => of(debtor.given),
    "#Recoverable": (debtor) => of(debtor.recovered),
  };
  return [
    stats(
      ["Players", number(takings.players), `in ${count(takings.transfers, "transfer")}`],
      ["Recoverable", of(takings.recovered), "still in their wallets"],
      ["Shortfall", of(takings.shortfall), "spent or passed on"],
    ),
    takings.paid_for > 0 &&
      notice(
        "warn",
        `Players paid for ${number(takings.paid_for)} of these transfers, as in a trade or a gift. ` +
          "A clawback does not give that back. To undo both sides, refund or reverse them one by one.",
      ),
    table(takings.largest, columns, 5),
  ];
}
