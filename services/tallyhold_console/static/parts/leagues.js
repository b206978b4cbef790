/** The leagues, from the highest to the lowest. */

import { h } from "../ui/dom.js";
import { sentence } from "../ui/format.js";

export const LEAGUES = ["diamond", "platinum", "gold", "silver", "copper"];

export function leagueBadge(league) {
  return h("span.keyed", h(`i.swatch.league.${league}`), sentence(league));
}
