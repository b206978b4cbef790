/** Finding a player: by the start of their id, or by what they hold. */

import { to } from "../address.js";
import { get, getAll } from "../api.js";
import { markedPlayer, rankColumns } from "../parts/ranks.js";
import { inOrder } from "../parts/wallet.js";
import { amount, figure } from "../ui/amounts.js";
import { h } from "../ui/dom.js";
import { filterForm, textField } from "../ui/fields.js";
import { number } from "../ui/format.js";
import { link, playerLink } from "../ui/links.js";
import { assetName } from "../ui/names.js";
import { card, panel } from "../ui/panel.js";
import { pagedTable, table } from "../ui/table.js";
import { chips, empty, muted } from "../ui/widgets.js";

const ID_START = /^[\w.:@|+= -]{0,128}$/;
const PLAYER_ID = /^(?:[_.:@|+=-] ?)*[A-Za-z0-9](?: ?[\w.:@|+=-])*$/;
const ASSETS_SHOWN = 4;

/** @param {import("../routes.js").Visit} visit */
export function playersPage({ query: { q = "", asset, least, most } }) {
  if (asset) return { title: "Players", panels: bandPanel(asset, Number(least), Number(most)) };
  const search = filterForm("Search", textField("q", { label: "Id starts with", value: q }));
  const isStart = ID_START.test(q);
  const isId = isStart && PLAYER_ID.test(q);
  return {
    title: "Players",
    panels: [card({}, search, q && otherPlaces(q, isId)), isStart && walletsPanel(q)],
  };
}

function otherPlaces(text, isId) {
  const asFilter = (name) => link(to("ledger", { [name]: text }), name);
  return h(
    "p.caption",
    isId ? ["Open the player ", playerLink(text), ", or look"] : "No player can have that id. Look",
    [
      " in the ledger for it as a ",
      asFilter("reason"),
      ", a ",
      asFilter("reference"),
      " or a ",
      asFilter("key"),
      ".",
    ],
  );
}

function walletsPanel(start) {
  const holdings = ({ balances }) => {
    const largest = inOrder(balances);
    const shown = largest
      .slice(0, ASSETS_SHOWN)
      .map((held) => h("span", figure(held.amount, held.asset), " ", muted(assetName(held.asset))));
    return chips([
      shown,
      largest.length > ASSETS_SHOWN && muted(`and ${largest.length - ASSETS_SHOWN} more`),
    ]);
  };
  const columns = {
    Player: ({ id, frozen }) => markedPlayer(id, frozen),
    "~Name": ({ name }) => h("span.text", name ?? muted("–")),
    Holds: holdings,
  };
  const load = async (cursor) => {
    const page = await get("/v1/accounts", { prefix: `player:${start}`, limit: 20, cursor });
    return { ...page, items: await Promise.all(page.items.map(withProfile)) };
  };
  return panel({ title: "Wallets" }, load, (page) =>
    page.items.length
      ? pagedTable(page, columns, load)
      : empty("No wallets", "A player is listed here while they hold anything."),
  );
}

/** The wallets are listed even while the players service is down. */
async function withProfile({ account, balances }) {
  const id = account.slice("player:".length);
  const { name, frozen } = await get(`/v1/players/${id}`).catch(() => ({}));
  return { id, name, frozen, balances };
}

function bandPanel(asset, least, most) {
  const path = `/v1/assets/${encodeURIComponent(asset)}/top`;
  const load = async () => {
    const richest = await getAll(path, {}, (rank) => rank.balance < least);
    return richest.filter((rank) => least <= rank.balance && rank.balance <= most);
  };
  const transfers = ({ player }) =>
    h("a.button.small", { href: to("ledger", { asset, account: `player:${player}` }) }, "Transfers");
  const columns = {
    ...rankColumns(asset),
    "#Rank": (rank) => number(rank.rank),
    "!Actions": transfers,
  };
  const frame = {
    title: `Holding from ${figure(least, asset)} to ${amount(most, asset)}`,
    hint: "Among the 10,000 richest.",
  };
  return panel(frame, load, (ranks) =>
    ranks.length ? table(ranks, columns) : empty("None of them holds so much"),
  );
}
