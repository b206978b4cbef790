/** Where one player's gains came from, and where they went next. */

import { to } from "../address.js";
import { get } from "../api.js";
import { game } from "../game.js";
import { figure } from "../ui/amounts.js";
import { h } from "../ui/dom.js";
import { assetField, filterForm, timeField } from "../ui/fields.js";
import { sum } from "../ui/format.js";
import { accountLink, playerLink, reasonLink } from "../ui/links.js";
import { card, panel } from "../ui/panel.js";
import { table } from "../ui/table.js";
import { empty, meter, notice, stats } from "../ui/widgets.js";

const MAX_PAGES = 20;

/** @param {import("../routes.js").Visit} visit */
export function gainsPage({ id, query: { asset = game.main_currency, since, until } }) {
  const load = () => loadTrace(`/v1/assets/${encodeURIComponent(asset)}/gainers/${id}`, { since, until });
  const period = { asset, since, until };
  const reason = (row) => reasonLink(row.reason, { ...period, account: `player:${id}` });
  const onward = ({ account }) =>
    account.startsWith("player:") &&
    h("a.button.small", { href: to(`gains/${account.slice("player:".length)}`, period) }, "Trace");
  return {
    title: `Gains of ${id}`,
    about: ["Where they came from, and where they went. The wallet is on the page of ", playerLink(id), "."],
    panels: [
      card(
        {},
        filterForm(
          "Trace",
          assetField("asset", { value: asset }),
          timeField("since", since),
          timeField("until", until),
        ),
      ),
      panel({ bare: true }, load, (trace) => headline(trace, asset)),
      panel({ title: "Came from", span: 5 }, load, ({ sources }) =>
        sources.length
          ? table(sources, { Reason: reason, Amount: share(sources, asset, 1) })
          : empty("No gains"),
      ),
      panel({ title: "Went to", span: 7 }, load, ({ destinations }) => {
        const account = (row) => accountLink(row.account);
        const columns = {
          Account: account,
          "~Reason": reason,
          Amount: share(destinations, asset, 2),
          "!Actions": onward,
        };
        return destinations.length ? table(destinations, columns) : empty("Nothing was spent");
      }),
    ],
  };
}

function headline({ sources, destinations, balance, isCut }, asset) {
  const total = (rows) => figure(sum(rows.map((row) => row.amount)), asset);
  return [
    isCut && notice("warn", "These are the first 20,000 moves of the period. Choose a shorter one."),
    stats(
      ["Gained", total(sources)],
      ["Spent or passed on", total(destinations)],
      ["Holds now", figure(balance, asset)],
    ),
  ];
}

function share(rows, asset, color) {
  return (row) => meter(row.amount, rows[0].amount, figure(row.amount, asset), color);
}

async function loadTrace(path, period) {
  const pages = [await get(path, period)];
  while (pages.at(-1).next && pages.length < MAX_PAGES) {
    pages.push(await get(path, { ...period, cursor: pages.at(-1).next }));
  }
  const sources = pages.flatMap((page) =>
    Object.entries(page.reasons).map(([reason, amount]) => ({ reason, amount })),
  );
  return {
    sources: merged(sources),
    destinations: lessReturns(merged(pages.flatMap((page) => page.destinations)), pages),
    balance: pages.at(-1).balance,
    isCut: Boolean(pages.at(-1).next),
  };
}

/** What a system held for the player and gave back went nowhere. */
function lessReturns(destinations, pages) {
  const returned = new Map();
  for (const [account, amount] of pages.flatMap((page) => Object.entries(page.returned)))
    returned.set(account, (returned.get(account) ?? 0) + amount);
  const rest = destinations.map((row) => {
    const back = Math.min(row.amount, returned.get(row.account) ?? 0);
    if (back) returned.set(row.account, returned.get(row.account) - back);
    return { ...row, amount: row.amount - back };
  });
  return merged(rest.filter((row) => row.amount));
}

function merged(rows) {
  const groups = [...Map.groupBy(rows, (row) => `${row.account} ${row.reason}`).values()];
  const totals = groups.map((group) => ({ ...group[0], amount: sum(group.map((row) => row.amount)) }));
  return totals.sort((a, b) => b.amount - a.amount);
}
