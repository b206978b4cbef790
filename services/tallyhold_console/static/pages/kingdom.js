/** The kingdom game: live missions, how plays end, and its gold. */

import { get } from "../api.js";
import { flowsPanel, reasonsPanel } from "../parts/flows.js";
import { loadFlows, periodTabs } from "../parts/period.js";
import { h } from "../ui/dom.js";
import { count, number, percent, sum } from "../ui/format.js";
import { referenceLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { table } from "../ui/table.js";
import { empty, meter, muted, stats } from "../ui/widgets.js";

export function kingdomPage() {
  const load = () => get("/v1/kingdom/stats");
  const gold = () => loadFlows("gold");
  return {
    title: "Kingdom",
    tools: periodTabs(),
    panels: [
      panel({ bare: true }, load, headline),
      flowsPanel({ title: "Gold flows", span: 8 }, gold),
      reasonsPanel({ span: 4 }, gold),
      panel({ title: "Win rates", hint: "Of all plays that have ended.", span: 6 }, load, winRates),
      panel(
        { title: "Live missions", hint: "Those that hold gold in the ledger.", span: 6 },
        loadMissions,
        missions,
      ),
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

/** From one page of accounts, whose last mission is left out if it may go on in the next. */
async function loadMissions() {
  const { items, next } = await get("/v1/accounts", { prefix: "mission:", limit: 500 });
  const goldIn = (accounts) => sum(accounts.map(({ balances }) => balances.gold ?? 0));
  const found = [...Map.groupBy(items, ({ account }) => account.split(":")[1])].map(([id, accounts]) => ({
    id,
    treasury: goldIn(accounts.filter(({ account }) => account.endsWith(":treasury"))),
    total: goldIn(accounts),
  }));
  return { found: next ? found.slice(0, -1) : found, isCut: Boolean(next) };
}

function missions({ found, isCut }) {
  if (!found.length)
    return empty(
      "No live missions",
      "Start one in the browser game.",
      h("a.button", { href: "../play/" }, "Play"),
    );
  const columns = {
    Mission: (mission) => referenceLink(mission.id),
    "#Treasury": (mission) => number(mission.treasury),
    "#All its gold": (mission) => number(mission.total),
  };
  return [
    table(found, columns, 10),
    isCut && h("p.caption", `The first ${count(found.length, "mission")}, by id.`),
  ];
}
