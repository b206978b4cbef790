/** Points out a source that has lately issued far more than is usual. */

import { to } from "../address.js";
import { h } from "../ui/dom.js";
import { number, sum } from "../ui/format.js";
import { notice } from "../ui/widgets.js";

const RECENT_BUCKETS = 3;
const LEAST_FACTOR = 2;
const LEAST_ACTIVE_BUCKETS = 3;

/** @param {import("./period.js").Flows} flows */
export function surgeNotice({ asset, buckets }) {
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
    h("b", top.reason),
    ` issued ${number(top.entered)} ${asset} (${title}). That is ${number(Math.floor(top.entered / busy))} times`,
    " what all sources together issue when busy.",
  ];
  const address = to("ledger", { asset, reason: top.reason, since, until });
  return notice("warn", text, h("a.button.small", { href: address }, "See the transfers"));
}

function issuedIn(bucket) {
  return sum(bucket.flows.map((flow) => flow.entered));
}
