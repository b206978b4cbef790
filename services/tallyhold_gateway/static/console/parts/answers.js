/** The answers of a system's routes as figures and tables, for a system that has no pages of its own. */

import { find } from "../api.js";
import { h } from "../ui/dom.js";
import { number, sentence } from "../ui/format.js";
import { panel } from "../ui/panel.js";
import { pagedTable, table } from "../ui/table.js";
import { chips, empty, facts, muted, when } from "../ui/widgets.js";

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/;
const ROWS = 10;

/**
 * A panel for each route that needs no parameter: those of one player if given, and else the others.
 * @param {import("../systems.js").System} system @param {string} [player]
 */
export function answerPanels({ title: owner, reads }, player) {
  const answerPanel = ({ path, name, summary, paged }) => {
    const load = (cursor) => find(path, paged ? { limit: ROWS, cursor } : {}, player);
    const title = player ? `${owner}: ${sentence(name)}` : sentence(name);
    return panel({ title, hint: summary }, load, (answer) => shown(answer, paged && load));
  };
  return reads.filter((read) => read.for_player === Boolean(player)).map(answerPanel);
}

/** @param {false | ((cursor: string) => Promise<any>)} loadPage For a route that is paged. */
function shown(answer, loadPage) {
  if (!answer) return empty("Nothing yet");
  const isPage = loadPage && Array.isArray(answer.items);
  const fields = Object.entries(answer).filter(([name]) => !(isPage && ["items", "next"].includes(name)));
  const lists = fields.filter(([, value]) => isRows(value));
  const figures = fields.filter(([, value]) => !isRows(value));
  return [
    figures.length > 0 &&
      facts(Object.fromEntries(figures.map(([name, value]) => [sentence(name), cell(value)]))),
    lists.map(([name, rows]) => [h("b", sentence(name)), table(rows, columnsOf(rows), ROWS)]),
    isPage &&
      (answer.items.length ? pagedTable(answer, columnsOf(answer.items), loadPage) : empty("None yet")),
  ];
}

function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isRows(value) {
  return Array.isArray(value) && value.length > 0 && value.every(isRecord);
}

function columnsOf(rows) {
  if (!isRows(rows)) return { Value: cell };
  const column = (name) => {
    const isFigure = rows.some((row) => typeof row[name] === "number");
    return [`${isFigure ? "#" : ""}${sentence(name)}`, (row) => cell(row[name])];
  };
  return Object.fromEntries([...new Set(rows.flatMap(Object.keys))].map(column));
}

function cell(value) {
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "string") return TIME.test(value) && Date.parse(value) ? when(value) : value;
  const parts = isRecord(value)
    ? Object.entries(value).map(([name, each]) => [muted(name), " ", cell(each)])
    : (value ?? []).map(cell);
  return parts.length ? chips(parts.map((part) => h("span", part))) : muted("–");
}
