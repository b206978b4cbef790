/** The shop's prices and the auction house's listings. */

import { get } from "../api.js";
import { isOn } from "../game.js";
import { dayColumns } from "../parts/days.js";
import { openListingsPanel } from "../parts/listings.js";
import { shopPanels } from "../parts/shop.js";
import { figure } from "../ui/amounts.js";
import { chart } from "../ui/chart.js";
import { assetField, choiceField, filterForm, textField } from "../ui/fields.js";
import { number } from "../ui/format.js";
import { card, panel } from "../ui/panel.js";
import { chosen, empty, stats, tabs } from "../ui/widgets.js";

/** By system. */
const VIEWS = { shop: "Shop", auction: "Auction house" };
const SORTS = { "-date": "Newest", date: "Oldest", unit_price: "Cheapest", "-unit_price": "Dearest" };

/** @param {import("../routes.js").Visit} visit */
export function marketPage({ query }) {
  const views = Object.keys(VIEWS).filter((system) => isOn(system));
  return {
    title: "Market",
    tools: views.length > 1 && tabs("view", VIEWS),
    panels: chosen("view", views) === "shop" ? shopPanels(query) : auctionPanels(query),
  };
}

function auctionPanels({ q, seller, sort, currency }) {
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
