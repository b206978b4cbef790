/** What the league adds to the console. */

import { empty, facts, find, guildLink, number, panel, sentence } from "tallyhold/console";
import { battlefieldLink, leagueBadge } from "./leagues.js";
import { warPage } from "./war.js";

export const order = 30;

export const pages = { war: { icon: "M6 21V4h13l-3 4.5 3 4.5H6", show: warPage } };

export const panels = {
  guild: ({ id }) => panel({ title: "League", span: 6 }, () => find(`/v1/league/guilds/${id}`), standing),
};

export const details = {
  player: (player) => ({ Era: sentence(player.era) }),
  guild: (guild) => ({ "Next draw": guild.enlisted ? "Enlisted" : "Opted out" }),
};

export const audit = { SetStartingPoints: (entry) => guildLink(entry.details.id) };

function standing(placed) {
  if (!placed) return empty("Not in the league");
  return facts({
    League: leagueBadge(placed.league),
    Points: number(placed.points),
    Battlefield: placed.battlefield ? battlefieldLink(placed.battlefield) : placed.sitting_out_reason,
  });
}
