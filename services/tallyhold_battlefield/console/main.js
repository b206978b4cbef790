/** The console's page of one battlefield, live. */

import {
  empty,
  follow,
  get,
  guildLink,
  h,
  meter,
  muted,
  number,
  panel,
  referenceLink,
  refresh,
  sentence,
  stats,
  swatch,
  table,
  time,
} from "tallyhold/console";
import { battleMap } from "./battle_map.js";

export const pages = { "battlefields/:id": { section: "war", show: battlefieldPage } };

function battlefieldPage({ id, left }) {
  const load = () => get(`/v1/battlefields/${id}`);
  const hint = "Each province shows its points an hour. A flag is a headquarters, and a bar a siege.";
  const top = panel({ bare: true }, load, headline);
  const map = panel({ title: "Map", hint, span: 7 }, load, (field) =>
    battleMap(field, colorsOf(field), namesOf(field)),
  );
  const lists = [
    panel({ title: "Standings" }, load, standings),
    panel({ title: "Under siege" }, load, sieges),
  ];
  follow(`/v1/battlefields/${id}/stream`, () => refresh([top, map, ...lists]), left);
  return { title: `Battlefield ${id}`, panels: [top, map, h("div.stack.span-5", lists)] };
}

/** By id and not by place, so that a guild keeps its color as it climbs. */
function colorsOf({ standings }) {
  const guilds = standings.map((standing) => standing.guild).sort();
  return (guild) => guilds.indexOf(guild) % 8;
}

function namesOf({ standings }) {
  return (guild) => standings.find((standing) => standing.guild === guild).name;
}

function guildsOf(field) {
  return (guild) => h("span.keyed", swatch(colorsOf(field)(guild)), guildLink(guild, namesOf(field)(guild)));
}

function headline(field) {
  const held = field.provinces.filter((province) => province.owner).length;
  return stats(
    ["League", sentence(field.league), `season ${field.season}, ${field.map} map`],
    ["Battle", field.ended ? "Over" : "Live", `${field.ended ? "since" : "until"} ${time(field.ends_at)}`],
    ["Provinces held", held, `of ${field.provinces.length}`],
  );
}

function standings(field) {
  return table(field.standings, {
    Guild: (standing) => guildsOf(field)(standing.guild),
    "#Held": (standing) => standing.provinces,
    "#Hourly": (standing) => muted(number(standing.points_per_hour)),
    "#Points": (standing) => number(standing.points),
  });
}

function sieges(field) {
  const besieged = field.provinces.filter((province) => province.leader);
  if (!besieged.length) return empty("All is quiet", "A province is listed once a guild has advanced on it.");
  const progress = ({ leader, advances, advances_needed: needed }) =>
    meter(advances[leader], needed, `${advances[leader]}/${needed}`, colorsOf(field)(leader));
  const province = ({ id }) => Object.assign(referenceLink(`${field.id}/${id}`), { textContent: id });
  const columns = { Province: province, Leader: ({ leader }) => guildsOf(field)(leader), Advances: progress };
  return table(
    besieged.toSorted((a, b) => b.progress_percent - a.progress_percent),
    columns,
    6,
  );
}
