/** The shop's prices and sales, a page or a search at a time. */

import {
  badge,
  card,
  chips,
  empty,
  figure,
  filterForm,
  game,
  get,
  itemLink,
  meter,
  muted,
  number,
  pagedTable,
  panel,
  stats,
  suspendedNames,
  suspensionButton,
  table,
  textField,
} from "tallyhold/console";

const TRENDS = { up: ["above base", "warn"], down: ["below base", "info"] };
const ROWS = 15;
/** A list that is no longer is read whole, and shown with the most traded first. */
const MOST_SORTED = 200;

/** @param {{q?: string}} query */
export function shopPanels({ q }) {
  const totals = async () => {
    const [market, flows] = await Promise.all([
      get("/v1/shop/market", { limit: 1 }),
      get(`/v1/assets/${game.main_currency}/flows`, { limit: 1 }),
    ]);
    return { ...market, flows: flows.by_reason };
  };
  const selling = {
    title: "What the shop sells",
    hint: "Demand is the units bought lately. It moves the price if shop.toml says so.",
  };
  return [
    panel({ bare: true }, totals, headline),
    card({}, filterForm("Search", textField("q", { label: "Item's name", value: q }))),
    linesPanel(selling, { only: "offered", q }, "bought", offerColumns, () =>
      empty("Nothing is for sale", "Give an item a price and an aisle in catalog.csv."),
    ),
    linesPanel({ title: "What the shop buys" }, { only: "wanted", q }, "sold", buyBackColumns, () =>
      empty("It buys nothing", "Give an item a sell_price in catalog.csv."),
    ),
  ];
}

function headline({ offered, wanted, on_sale: onSale, bought, sold, flows }) {
  const currency = game.main_currency;
  const total = (reason, side) => figure(flows.find((flow) => flow.reason === reason)?.[side] ?? 0, currency);
  return stats(
    ["Items offered", number(offered), onSale ? `${number(onSale)} on sale today` : "that the shop sells"],
    ["Items wanted", number(wanted), "that it buys"],
    ["Units bought", number(bought), `by players, who sold ${number(sold)}`],
    ["Taken in", total("shop_purchase", "left"), `${currency} ever, before refunds`],
    ["Paid out", total("shop_sale", "entered"), `${currency} ever, before refunds`],
  );
}

/** @param {"bought" | "sold"} traded */
function linesPanel(frame, query, traded, columnsOf, none) {
  const read = (limit, cursor) => get("/v1/shop/market", { ...query, limit, cursor });
  const firstPage = async () => {
    const page = await read(MOST_SORTED);
    return page.next ? read(ROWS) : page;
  };
  const load = () => Promise.all([firstPage(), suspendedNames("item")]);
  return panel(frame, load, ([page, suspended]) => {
    if (!page.items.length) return query.q ? empty("None has such a name") : none();
    const mark = (line) => suspended?.includes(line.item) && badge("suspended", "bad");
    const columns = {
      Item: (line) => chips([itemLink(line.item, line.name), mark(line)]),
      ...columnsOf(page.items),
      "!Actions": (line) => suspensionButton("item", line.item, suspended),
    };
    if (page.next) return pagedTable(page, columns, (cursor) => read(ROWS, cursor));
    const mostFirst = page.items.toSorted((a, b) => b[traded] - a[traded]);
    return table(mostFirst, columns, ROWS);
  });
}

function offerColumns(lines) {
  const most = Math.max(...lines.map((line) => line.demand_units));
  const state = ({ offer }) =>
    chips([offer.on_sale && badge("on sale", "good"), TRENDS[offer.trend] && badge(...TRENDS[offer.trend])]);
  const demand = ({ demand_units: units }) => meter(units, Math.max(most, units), number(units));
  return {
    "#Price": ({ offer }) => [figure(offer.price, offer.currency), " ", muted(offer.currency)],
    "#~Base": ({ offer }) => muted(figure(offer.base_price, offer.currency)),
    "~Today": state,
    "~Demand": demand,
    "#Bought": (line) => number(line.bought),
    "#~Takings": (line) => figure(line.spent, line.offer.currency),
  };
}

function buyBackColumns() {
  return {
    "#Pays": (line) => [figure(line.sell_price, line.sell_currency), " ", muted(line.sell_currency)],
    "#Units": (line) => number(line.sold),
    "#~Paid out": (line) => figure(line.earned, line.sell_currency),
  };
}

/** @param {string} id */
export function itemPanel(id) {
  const load = async () => (await get("/v1/shop/market", { ids: id })).items[0] ?? null;
  return panel({ bare: true }, load, itemHeadline);
}

function itemHeadline(line) {
  if (!line) return null;
  const { offer, sell_price: pays, sell_currency: paidIn } = line;
  return stats(
    [
      "Shop sells for",
      figure(offer?.price ?? null, offer?.currency),
      offer
        ? `${offer.currency}, from a base of ${figure(offer.base_price, offer.currency)}`
        : "it is not offered",
    ],
    ["Units bought", number(line.bought), `from the shop, for ${figure(line.spent, offer?.currency)}`],
    ["Shop buys for", figure(pays, paidIn), pays === null ? "it is not wanted" : paidIn],
    ["Units sold", number(line.sold), `to the shop, for ${figure(line.earned, paidIn)}`],
  );
}
