/** Points out a source that has lately issued far more than is usual. */

import { to } from "../address.js";
import { amount, figure } from "../ui/amounts.js";
import { h } from "../ui/dom.js";
import { number, sum, time } from "../ui/format.js";
import { notice } from "../ui/widgets.js";
import { totalsOf } from "./period.js";

const RECENT_BUCKETS = 3;
const LEAST_FACTOR = 2;
const LEAST_ACTIVE_BUCKETS = 3;
const LEAST_CLIMB = 10;

/** @param {import("./period.js").Flows} flows */
export function surgeNotice(flows) {
  const found = leap(flows) ?? climb(flows);
  if (!found) return null;
  const { reason, since, until, text } = found;
  const address = to("ledger", { asset: flows.asset, reason, since, until });
  return notice("warn", [h("b", reason), text], h("a.button.small", { href: address }, "See the transfers"));
}

/** One column that towers over the rest. */
function leap({ asset, buckets }) {
  const earlier = buckets
    .slice(0, -RECENT_BUCKETS)
    .map(issuedIn)
    .filter(Boolean)
    .sort((a, b) => a - b);
  if (earlier.length < LEAST_ACTIVE_BUCKETS) return null;
  // Not the very largest, which is often the opening balances.
  const busy = earlier[Math.floor(0.9 * (earlier.length - 1))];
  const recent = buckets
    .slice(-RECENT_BUCKETS)
    .flatMap((bucket) => bucket.flows.map((flow) => ({ ...flow, bucket })));
  const [top] = recent.sort((a, b) => b.entered - a.entered);
  if (!top || top.entered < LEAST_FACTOR * busy) return null;

  const { since, until, title } = top.bucket;
  const text = [
    ` issued ${amount(top.entered, asset)} (${title}), ${number(Math.floor(top.entered / busy))} times`,
    " what all sources do when busy.",
  ];
  return { reason: top.reason, since, until, text };
}

/** An exploit that spreads by word of mouth makes no such column. So the period's ends are compared too. */
function climb({ asset, buckets, since }) {
  const size = Math.floor(buckets.length / 4);
  const [first, last] = [buckets.slice(0, size), buckets.slice(-size)];
  if (first.filter(issuedIn).length < LEAST_ACTIVE_BUCKETS) return null;
  const [top] = totalsOf(last).sort((a, b) => b.entered - a.entered);
  const before = totalsOf(first).find((flow) => flow.reason === top?.reason)?.entered ?? 0;
  const isSteep = top?.entered >= Math.max(LEAST_CLIMB * before, LEAST_FACTOR * sum(first.map(issuedIn)));
  if (!isSteep) return null;
  const text = [
    ` has issued ${amount(top.entered, asset)} since ${time(last[0].since)}.`,
    ` In the first quarter of this period it issued ${figure(before, asset)}.`,
  ];
  return { reason: top.reason, since, text };
}

function issuedIn(bucket) {
  return sum(bucket.flows.map((flow) => flow.entered));
}
