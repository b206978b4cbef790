/** The auction house's turnover, and a search of its open listings. */

import {
  assetField,
  card,
  chart,
  choiceField,
  empty,
  figure,
  filterForm,
  get,
  number,
  panel,
  stats,
  textField,
} from "tallyhold/console";
import { dayColumns } from "./days.js";
import { openListingsPanel } from "./listings.js";

const SORTS = { "-date": "Newest", date: "Oldest", unit_price: "Cheapest", "-unit_price": "Dearest" };

export function marketPanels({ q, seller, sort, currency }) {
  const load = () => get("/v1/auction/stats", { currency });
  const search = filterForm(
    "Search",
    textField("q", { label: "Item's name", value: q }),
    textField("seller", { value: seller }),
    assetField("currency", { only: "currencies", value: currency }),
    choiceField("sort", SORTS, { value: sort, label: "First" }),
  );
  return [
    panel({ bare: true }, load, ({ sales, units, volume, currency: paidIn }) =>
      stats(
        ["Lots sold", number(sales), "ever"],
        ["Units", number(units), "in those lots"],
        ["Turnover", figure(volume, paidIn), paidIn],
      ),
    ),
    panel({ title: "Turnover by day", hint: "Those of the last 30 that had a sale." }, load, turnover),
    card({}, search),
    openListingsPanel({}, { q, seller, sort, currency, limit: 15 }),
  ];
}

function turnover({ daily, currency }, width) {
  if (!daily.length) return empty("No sales yet", `Lots sold for ${currency} will be charted here.`);
  const columns = dayColumns(daily, { asset: currency });
  const series = [{ name: currency, values: daily.map((each) => each.volume), color: 0 }];
  return chart({ asset: currency, kind: "bars", name: "Turnover by day", width, columns, series });
}
