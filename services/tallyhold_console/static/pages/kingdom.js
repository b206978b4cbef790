/** The kingdom game: live missions, how plays end, and its gold. */

import { get } from "../api.js";
import { flowsPanel, reasonsPanel } from "../parts/flows.js";
import { MISSION_COLUMNS } from "../parts/missions.js";
import { loadFlows, periodTabs } from "../parts/period.js";
import { figure } from "../ui/amounts.js";
import { h } from "../ui/dom.js";
import { count, number, percent, sum } from "../ui/format.js";
import { playerLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { listPanel, table } from "../ui/table.js";
import { empty, meter, muted, stats, when } from "../ui/widgets.js";

const GOLD = "gold";

export function kingdomPage() {
  const load = () => get("/v1/kingdom/stats");
  const gold = () => loadFlows(GOLD);
  return {
    title: "Kingdom",
    tools: periodTabs(),
    panels: [
      panel({ bare: true }, load, headline),
      flowsPanel({ title: "Gold flows", span: 8 }, gold),
      reasonsPanel({ span: 4 }, gold),
      livePanel(),
      panel({ title: "Win rates", hint: "Of all plays that have ended." }, load, winRates),
    ],
  };
}

function playsOf({ won, lost, abandoned }) {
  return won + lost + abandoned;
}

function headline({ running, paused, levels }) {
  const [plays, wins] = [sum(levels.map(playsOf)), sum(levels.map((level) => level.won))];
  return stats(
    ["Missions running", number(running), "now"],
    ["Missions paused", number(paused), "now"],
    ["Plays ended", number(plays), "ever"],
    ["Win rate", percent(wins, plays), count(wins, "win")],
  );
}

function winRates({ levels }) {
  const played = levels.filter(playsOf);
  if (!played.length)
    return empty("No play has ended", "Wins, losses and abandons will be counted here by level.");
  return table(played, {
    Level: (level) => [level.level, " ", muted(level.difficulty)],
    "Win rate": (level) => meter(level.won, playsOf(level), percent(level.won, playsOf(level)), 1),
    "#Won": (level) => number(level.won),
    "#~Lost": (level) => number(level.lost),
    "#~Abandoned": (level) => number(level.abandoned),
  });
}

function livePanel() {
  const columns = {
    Player: (mission) => playerLink(mission.player),
    ...MISSION_COLUMNS,
    "~Started": (mission) => when(mission.started_at),
    "#~Tick": (mission) => number(mission.tick),
    "#~Treasury": (mission) => figure(mission.gold.treasury, GOLD),
  };
  const none = () =>
    empty("No live missions", "Start one in the browser game.", h("a.button", { href: "../play/" }, "Play"));
  const frame = { title: "Live missions", hint: "Newest first, each as of its last checkpoint." };
  return listPanel(frame, { path: "/v1/kingdom/live", columns, none });
}
