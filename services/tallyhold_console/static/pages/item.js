/** One item: its place in the shop, what it has sold for at auction, and what is listed now. */

import { lift, suspend } from "../actions/restrictions.js";
import { to } from "../address.js";
import { get } from "../api.js";
import { game, isOn } from "../game.js";
import { dayColumns } from "../parts/days.js";
import { openListingsPanel } from "../parts/listings.js";
import { suspendedNames } from "../parts/suspensions.js";
import { figure } from "../ui/amounts.js";
import { chart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { assetField, filterForm } from "../ui/fields.js";
import { day, iso, number, time } from "../ui/format.js";
import { panel } from "../ui/panel.js";
import { badge, button, chips, empty, facts, stats } from "../ui/widgets.js";

/** @param {import("../routes.js").Visit} visit */
export function itemPage({ id, query: { currency } }) {
  const inShop = async () => (await get("/v1/shop/market", { ids: id })).items[0] ?? null;
  const inCatalog = async () => (await get("/v1/catalog", { ids: id })).items[0] ?? null;
  const suspension = (suspended) =>
    suspended?.includes(id)
      ? chips([badge("suspended", "bad"), button("Lift", () => lift("item", id))])
      : button("Suspend", () => suspend("item", id), "danger");
  return {
    title: id,
    name: inCatalog().then((item) => item?.name),
    tools: [
      h("a.button", { href: to("economy", { asset: id }) }, "Supply and flows"),
      panel({ bare: true }, () => suspendedNames("item"), suspension),
    ],
    panels: [
      isOn("shop") && panel({ bare: true }, inShop, shopHeadline),
      panel({ title: "In the catalog" }, inCatalog, description),
      isOn("auction") && auctionPanels(id, currency),
    ],
  };
}

function auctionPanels(id, currency) {
  const load = () => get(`/v1/auction/prices/${id}`, { currency });
  const choice = { only: "currencies", value: currency, placeholder: game.main_currency };
  const tools = filterForm("Show", assetField("currency", choice));
  const hint = "The average price of one, by day, in the auction house.";
  return [
    panel({ bare: true }, load, headline),
    panel({ title: "Price history", hint, tools }, load, byDay),
    panel({ title: "Latest sales", hint: "The price of one, sale by sale." }, load, bySale),
    openListingsPanel({}, { item: id, sort: "unit_price" }),
  ];
}

function description(item) {
  if (!item)
    return empty("No item has this id", "It may be a currency, a guild good, or one that was removed.");
  const own = { Id: h("code", item.id), Rarity: item.rarity, Aisle: item.aisle, Slot: item.slot };
  const tradable = isOn("auction") && (item.tradable ? "Yes" : "No");
  return facts({ ...own, Tradable: tradable, ...item.data });
}

function shopHeadline(line) {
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

function headline(prices) {
  const of = (units) => figure(units, prices.currency);
  return stats(
    ["Median price", of(prices.median_unit_price), `${prices.currency} for one, at auction`],
    ["Lowest", of(prices.lowest_unit_price), "ever"],
    ["Highest", of(prices.highest_unit_price), "ever"],
    ["Lots sold", number(prices.sales), `${number(prices.units)} units for ${of(prices.volume)}`],
  );
}

function byDay({ item, currency, daily }, width) {
  if (!daily.length)
    return empty("No sales in 30 days", `None has been sold for ${currency} in the auction house.`);
  const columns = dayColumns(daily, { asset: item });
  const series = [{ name: "Average", values: daily.map((each) => each.average_unit_price), color: 0 }];
  return chart({ asset: currency, kind: "line", name: "Price history", width, columns, series });
}

function bySale({ item, currency, latest }, width) {
  if (!latest.length) return empty("No sales yet");
  const columns = latest.map(({ at, quantity }, index) => ({
    title: `${time(at)}, a lot of ${number(quantity)}`,
    label: index && day(at) === day(latest[index - 1].at) ? "" : day(at),
    address: to("ledger", {
      asset: item,
      since: iso(Date.parse(at) - 60_000),
      until: iso(Date.parse(at) + 60_000),
    }),
  }));
  const series = [{ name: "Price of one", values: latest.map((sale) => sale.unit_price), color: 1 }];
  return chart({ asset: currency, kind: "bars", name: "Latest sales", width, height: 180, columns, series });
}
