/** The kingdom in the console: live missions, how plays end, and its gold. */

import {
  count,
  empty,
  figure,
  flowsPanel,
  get,
  h,
  listPanel,
  loadFlows,
  meter,
  muted,
  number,
  panel,
  percent,
  periodTabs,
  playerLink,
  reasonsPanel,
  stats,
  sum,
  table,
  when,
} from "tallyhold/console";
import { MISSION_COLUMNS, missionsPanel } from "./missions.js";

const GOLD = "gold";

export const order = 40;
export const pages = { kingdom: { icon: "M4 7l4.5 5L12 5l3.5 7L20 7l-1.5 12h-13z", show: kingdomPage } };
export const panels = { player: ({ id }) => missionsPanel(id) };

function kingdomPage() {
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
