/** What one item has sold for, and what is listed now. */

import {
  assetField,
  chart,
  day,
  empty,
  figure,
  filterForm,
  game,
  get,
  iso,
  number,
  panel,
  stats,
  time,
  to,
} from "tallyhold/console";
import { dayColumns } from "./days.js";
import { openListingsPanel } from "./listings.js";

export function itemPanels(id, currency) {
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
