/** The city in the console: how far its owners have come, and its cash. */

import {
  badge,
  chips,
  empty,
  facts,
  figure,
  find,
  flowsPanel,
  get,
  loadFlows,
  meter,
  muted,
  number,
  panel,
  percent,
  periodTabs,
  reasonsPanel,
  sentence,
  stats,
  sum,
  table,
} from "tallyhold/console";

const CASH = "cash";

export const order = 60;
export const pages = {
  city: { icon: "M3 20h18M5 20V4h9v16M14 10h5v10M8.5 8h2M8.5 12h2M8.5 16h2", show: cityPage },
};
export const panels = { playerAside: ({ id }) => cityPanel(id) };

function cityPage() {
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
  const place = ({ city, district }) => [sentence(district), " ", muted(titleCase(city))];
  return table(all, { District: place, Owners: (row) => shareOf(row.owners, owners, 0) }, 12);
}

function permits({ owners, permits: held }) {
  if (!owners) return noOwners();
  const columns = { Permit: ([id]) => titleCase(id), Owners: ([, holders]) => shareOf(holders, owners, 1) };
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

function cityPanel(id) {
  return panel(
    { title: "City" },
    () => find("/v1/city", {}, id),
    (business) => {
      if (!business) return empty("No city", "This player has not started one.");
      const districts = business.cities.flatMap((city) => city.districts);
      return facts({
        "Owner level": business.owner_level,
        Earned: figure(business.earned_total, CASH),
        Uncollected: figure(business.uncollected, CASH),
        "Cash an hour": figure(business.cash_per_hour, CASH),
        Staff: business.staff.length,
        Buildings: sum(districts.map((district) => district.buildings.length)),
        Permits: business.permits.length > 0 && chips(business.permits.map((permit) => badge(permit))),
      });
    },
  );
}

/** `los_angeles` becomes `Los Angeles`. */
function titleCase(name) {
  return name.split("_").map(sentence).join(" ");
}
