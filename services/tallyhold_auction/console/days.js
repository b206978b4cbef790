/** The auction house's days, which are of server time, as the columns of a chart. */

import { count, day, game, HOUR_MS, iso, to } from "tallyhold/console";

const SALE_REASON = "auction_sale";
const QUARTER_MS = HOUR_MS / 4;

/** @param {{day: string, sales: number}[]} daily @param {object} filters */
export function dayColumns(daily, filters) {
  const calendar = new Intl.DateTimeFormat("en", { timeZone: game.timezone, day: "numeric" });
  return daily.map(({ day: date, sales }) => {
    const [since, until] = [0, 24].map((hours) => startOf(Date.parse(date) + hours * HOUR_MS, calendar));
    const address = to("ledger", { reason: SALE_REASON, ...filters, since, until });
    return { title: `${day(date)}, ${count(sales, "sale")}`, label: day(date), address };
  });
}

/** Found by looking, since a day need not last 24 hours, or begin at midnight. No zone is over 14 hours ahead. */
function startOf(utcMidnight, calendar) {
  const early = utcMidnight - 14 * HOUR_MS;
  const times = Array.from({ length: 26 * 4 + 1 }, (_, quarters) => early + quarters * QUARTER_MS);
  const date = String(new Date(utcMidnight).getUTCDate());
  return iso(times.find((at) => calendar.format(at) === date) ?? utcMidnight);
}
