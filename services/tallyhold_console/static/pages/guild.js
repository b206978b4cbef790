/** One guild: its members, its treasury and its place in the war. */

import { nameLeader } from "../actions/season.js";
import { find, get } from "../api.js";
import { isOn } from "../game.js";
import { leagueBadge } from "../parts/leagues.js";
import { historyPanel, walletPanel } from "../parts/wallet.js";
import { exactTime, number, sentence } from "../ui/format.js";
import { battlefieldLink, playerLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { table } from "../ui/table.js";
import { button, empty, facts } from "../ui/widgets.js";

/** @param {import("../routes.js").Visit} visit */
export function guildPage({ id, query }) {
  const load = () => get(`/v1/guilds/${id}`);
  return {
    title: `Guild ${id}`,
    name: load().then((guild) => guild.name),
    panels: [
      panel({ title: "Details", span: isOn("league") ? 6 : 12 }, load, details),
      isOn("league") && panel({ title: "League", span: 6 }, () => find(`/v1/league/guilds/${id}`), league),
      panel({ title: "Members", span: 6 }, load, members),
      walletPanel({ title: "Treasury", span: 6 }, `guild:${id}`, query),
      historyPanel({}, `guild:${id}`, query),
    ],
  };
}

function details(guild) {
  return facts({
    Name: guild.name,
    Founded: exactTime(guild.founded_at),
    Admits: guild.open ? "Anyone" : "By approval",
    "Next draw": isOn("league") && (guild.enlisted ? "Enlisted" : "Opted out"),
  });
}

function league(placed) {
  if (!placed) return empty("Not in the league");
  return facts({
    League: leagueBadge(placed.league),
    Points: number(placed.points),
    Battlefield: placed.battlefield ? battlefieldLink(placed.battlefield) : placed.sitting_out_reason,
  });
}

function members(guild) {
  if (!guild.members.length) return empty("It has closed", "Its last member has left.");
  return table(
    guild.members,
    {
      Player: (member) => playerLink(member.player),
      Role: (member) => sentence(member.role),
      "!Actions": ({ player, role }) =>
        role !== "leader" && button("Make leader", () => nameLeader(guild.id, player), "small"),
    },
    10,
  );
}
