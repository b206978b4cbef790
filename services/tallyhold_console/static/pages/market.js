/** The shop's prices and the auction house's listings. */

import { get, getAll } from "../api.js";
import { dayColumns } from "../parts/days.js";
import { openListingsPanel } from "../parts/listings.js";
import { suspendedNames, suspensionButton } from "../parts/suspensions.js";
import { chart } from "../ui/chart.js";
import { choiceField, filterForm, textField } from "../ui/fields.js";
import { number, sum } from "../ui/format.js";
import { itemLink } from "../ui/links.js";
import { card, panel } from "../ui/panel.js";
import { table } from "../ui/table.js";
import { badge, chips, chosen, empty, meter, muted, stats, tabs } from "../ui/widgets.js";

const VIEWS = { shop: "Shop", auction: "Auction house" };
const SORTS = { "-date": "Newest", date: "Oldest", unit_price: "Cheapest", "-unit_price": "Dearest" };
const TRENDS = { up: ["above base", "warn"], down: ["below base", "info"] };

/** @param {import("../routes.js").Visit} visit */
export function marketPage({ query }) {
  const isShop = chosen("view", Object.keys(VIEWS)) === "shop";
  return {
    title: "Market",
    tools: tabs("view", VIEWS),
    panels: isShop ? shopPanels() : auctionPanels(query),
  };
}

function shopPanels() {
  const load = async () => {
    const [lines, suspended] = await Promise.all([getAll("/v1/shop/market"), suspendedNames("item")]);
    return { lines, suspended };
  };
  const selling = {
    title: "What the shop sells",
    hint: "Demand is the units bought in the hours that set the price.",
  };
  return [
    panel({ bare: true }, load, shopHeadline),
    panel(selling, load, offers),
    panel({ title: "What the shop buys", hint: "It pays in coins." }, load, buyBacks),
  ];
}

function shopHeadline({ lines }) {
  const total = (field, some = lines) => number(sum(some.map((line) => line[field])));
  const offered = lines.filter((line) => line.offer);
  return stats(
    ["Items offered", offered.length, `${offered.filter((line) => line.offer.on_sale).length} on sale today`],
    ["Units bought", total("bought"), "by players, ever"],
    [
      "Coins taken in",
      total(
        "spent",
        offered.filter((line) => line.offer.currency === "coins"),
      ),
      "for those",
    ],
    ["Coins paid out", total("earned"), `for ${total("sold")} units sold to the shop`],
  );
}

function itemCell(line, suspended) {
  return chips([itemLink(line.item, line.name), suspended?.includes(line.item) && badge("suspended", "bad")]);
}

function offers({ lines, suspended }) {
  const offered = lines.filter((line) => line.offer).sort((a, b) => b.bought - a.bought);
  if (!offered.length) return empty("Nothing is for sale", "Give an item an aisle in catalog.csv.");
  const most = Math.max(...offered.map((line) => line.demand_units));
  const state = ({ offer }) =>
    chips([offer.on_sale && badge("on sale", "good"), TRENDS[offer.trend] && badge(...TRENDS[offer.trend])]);
  const columns = {
    Item: (line) => itemCell(line, suspended),
    "#Price": ({ offer }) => [number(offer.price), " ", muted(offer.currency)],
    "#~Base": ({ offer }) => muted(number(offer.base_price)),
    "~Today": state,
    "~Demand": (line) => meter(line.demand_units, most, number(line.demand_units)),
    "#Bought": (line) => number(line.bought),
    "#~Takings": (line) => number(line.spent),
    "!Actions": (line) => suspensionButton("item", line.item, suspended),
  };
  return table(offered, columns, 15);
}

function buyBacks({ lines, suspended }) {
  const wanted = lines.filter((line) => line.sell_price !== null).sort((a, b) => b.earned - a.earned);
  if (!wanted.length) return empty("It buys nothing", "Give an item a sell_price in catalog.csv.");
  const columns = {
    Item: (line) => itemCell(line, suspended),
    "#Pays": (line) => number(line.sell_price),
    "#Units": (line) => number(line.sold),
    "~Paid out": (line) => meter(line.earned, wanted[0].earned, number(line.earned), 1),
    "!Actions": (line) => suspensionButton("item", line.item, suspended),
  };
  return table(wanted, columns, 10);
}

function auctionPanels({ q, seller, sort, currency }) {
  const load = () => get("/v1/auction/stats", { currency });
  const search = filterForm(
    "Search",
    textField("q", { label: "Item's name", value: q }),
    textField("seller", { value: seller }),
    textField("currency", { value: currency }),
    choiceField("sort", SORTS, { value: sort, label: "First" }),
  );
  return [
    panel({ bare: true }, load, ({ sales, units, volume, currency: paidIn }) =>
      stats(
        ["Lots sold", number(sales), "ever"],
        ["Units", number(units), "in those lots"],
        ["Turnover", number(volume), paidIn],
      ),
    ),
    panel({ title: "Turnover by day", hint: "Those of the last 30 that had a sale." }, load, turnover),
    card({}, search),
    openListingsPanel({}, { q, seller, sort, currency, limit: 15 }),
  ];
}

async function turnover({ daily, currency }, width) {
  if (!daily.length) return empty("No sales yet", `Lots sold for ${currency} will be charted here.`);
  const columns = await dayColumns(daily, { asset: currency });
  const series = [{ name: currency, values: daily.map((each) => each.volume), color: 0 }];
  return chart({ kind: "bars", name: "Turnover by day", width, columns, series });
}
