/** How a league and a battlefield are shown. */

import { h, idLink, isOn, sentence, to } from "tallyhold/console";

/** From the highest to the lowest. */
export const LEAGUES = ["diamond", "platinum", "gold", "silver", "copper"];

export function leagueBadge(league) {
  return h("span.keyed", h(`i.swatch.league.league-${league}`), sentence(league));
}

export function battlefieldLink(id) {
  return isOn("battlefield") ? idLink(to(`battlefields/${id}`), id) : id;
}
