/** One item: its place in the shop, what it has sold for at auction, and what is listed now. */

import { lift, suspend } from "../actions/restrictions.js";
import { to } from "../address.js";
import { get, getAll } from "../api.js";
import { dayColumns } from "../parts/days.js";
import { openListingsPanel } from "../parts/listings.js";
import { suspendedNames } from "../parts/suspensions.js";
import { chart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { filterForm, textField } from "../ui/fields.js";
import { day, iso, number, time } from "../ui/format.js";
import { panel } from "../ui/panel.js";
import { badge, button, chips, empty, stats } from "../ui/widgets.js";

/** @param {import("../routes.js").Visit} visit */
export function itemPage({ id, query: { currency } }) {
  const load = () => get(`/v1/auction/prices/${id}`, { currency });
  const inShop = async () => (await getAll("/v1/shop/market")).find((line) => line.item === id) ?? null;
  const suspension = (suspended) =>
    suspended?.includes(id)
      ? chips([badge("suspended", "bad"), button("Lift", () => lift("item", id))])
      : button("Suspend", () => suspend("item", id), "danger");
  const tools = filterForm("Show", textField("currency", { value: currency, placeholder: "coins" }));
  return {
    title: id,
    name: inShop().then((line) => line?.name),
    tools: [
      h("a.button", { href: to("economy", { asset: id }) }, "Supply and flows"),
      panel({ bare: true }, () => suspendedNames("item"), suspension),
    ],
    panels: [
      panel({ bare: true }, inShop, shopHeadline),
      panel({ bare: true }, load, headline),
      panel(
        { title: "Price history", hint: "The average price of one, by day, in the auction house.", tools },
        load,
        byDay,
      ),
      panel({ title: "Latest sales", hint: "The price of one, sale by sale." }, load, bySale),
      openListingsPanel({}, { item: id, sort: "unit_price" }),
    ],
  };
}

function shopHeadline(line) {
  if (!line) return null;
  const { offer, sell_price: pays } = line;
  return stats(
    [
      "Shop sells for",
      number(offer?.price ?? null),
      offer ? `${offer.currency}, from a base of ${number(offer.base_price)}` : "it is not offered",
    ],
    ["Units bought", number(line.bought), `from the shop, for ${number(line.spent)}`],
    ["Shop buys for", number(pays), pays === null ? "it is not wanted" : "coins"],
    ["Units sold", number(line.sold), `to the shop, for ${number(line.earned)}`],
  );
}

function headline(prices) {
  return stats(
    ["Median price", number(prices.median_unit_price), `${prices.currency} for one, at auction`],
    ["Lowest", number(prices.lowest_unit_price), "ever"],
    ["Highest", number(prices.highest_unit_price), "ever"],
    ["Lots sold", number(prices.sales), `${number(prices.units)} units for ${number(prices.volume)}`],
  );
}

async function byDay({ item, currency, daily }, width) {
  if (!daily.length)
    return empty("No sales in 30 days", `None has been sold for ${currency} in the auction house.`);
  const columns = await dayColumns(daily, { asset: item });
  const series = [{ name: "Average", values: daily.map((each) => each.average_unit_price), color: 0 }];
  return chart({ kind: "line", name: "Price history", width, columns, series });
}

function bySale({ item, latest }, width) {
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
  return chart({ kind: "bars", name: "Latest sales", width, height: 180, columns, series });
}
