/** The city game: how far its owners have come, and its cash. */

import { get } from "../api.js";
import { flowsPanel, reasonsPanel } from "../parts/flows.js";
import { loadFlows, periodTabs } from "../parts/period.js";
import { figure } from "../ui/amounts.js";
import { number, percent, sentence, sum, title } from "../ui/format.js";
import { panel } from "../ui/panel.js";
import { table } from "../ui/table.js";
import { empty, meter, muted, stats } from "../ui/widgets.js";

export const CASH = "cash";

export function cityPage() {
  const load = () => get("/v1/city/stats");
  const cash = () => loadFlows(CASH);
  return {
    title: "City",
    tools: periodTabs(),
    panels: [
      panel({ bare: true }, load, headline),
      flowsPanel({ title: "Cash flows", span: 8 }, cash),
      reasonsPanel({ span: 4 }, cash),
      panel({ title: "Districts", hint: "Owners with ground in each.", span: 4 }, load, districts),
      panel({ title: "Permits", hint: "Owners who hold each.", span: 4 }, load, permits),
      panel({ title: "Buildings", hint: "How many stand.", span: 4 }, load, buildings),
    ],
  };
}

function headline(totals) {
  const each = (total, asset) =>
    totals.owners ? `${figure(Math.round(total / totals.owners), asset)} for each owner` : "so far";
  const standing = sum(Object.values(totals.buildings));
  return stats(
    ["Owners", number(totals.owners), "have started a city"],
    ["Staff", number(totals.staff), each(totals.staff)],
    ["Buildings", number(standing), each(standing)],
    ["Cash collected", figure(totals.collected, CASH), each(totals.collected, CASH)],
  );
}

function noOwners() {
  return empty("No owners yet", "A player starts a city with POST /v1/city.");
}

function shareOf(owners, all, color) {
  return Object.assign(meter(owners, all, number(owners), color), { title: percent(owners, all) });
}

function districts({ owners, districts: all }) {
  if (!owners) return noOwners();
  const place = ({ city, district }) => [sentence(district), " ", muted(title(city))];
  return table(all, { District: place, Owners: (row) => shareOf(row.owners, owners, 0) }, 12);
}

function permits({ owners, permits: held }) {
  if (!owners) return noOwners();
  const columns = { Permit: ([id]) => title(id), Owners: ([, holders]) => shareOf(holders, owners, 1) };
  return table(Object.entries(held), columns, 12);
}

function buildings({ owners, buildings: standing }) {
  if (!owners) return noOwners();
  const rows = Object.entries(standing).sort((a, b) => b[1] - a[1]);
  return table(
    rows,
    { Type: ([id]) => sentence(id), Built: ([, built]) => meter(built, rows[0][1], number(built), 2) },
    12,
  );
}
