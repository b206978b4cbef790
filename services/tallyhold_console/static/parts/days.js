/** The auction house's days, as the columns of a chart. */

import { to } from "../address.js";
import { count, day, HOUR_MS, iso } from "../ui/format.js";

const SALE_REASON = "auction_sale";

/** The day is of server time and the link's of UTC, so where those differ the link is off by as much. */
export function dayColumn({ day: date, sales }, filters) {
  const period = { since: iso(date), until: iso(Date.parse(date) + 24 * HOUR_MS) };
  const address = to("ledger", { reason: SALE_REASON, ...filters, ...period });
  return { title: `${day(date)}, ${count(sales, "sale")}`, label: day(date), address };
}
