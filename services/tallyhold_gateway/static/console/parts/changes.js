/** How one set of rules differs from another: setting by setting, and line by line. */

import { h } from "../ui/dom.js";
import { table } from "../ui/table.js";
import { badge, muted } from "../ui/widgets.js";

const TONES = { added: "good", changed: "info", removed: "bad" };
const LINE_KINDS = { "+": "ins", "-": "del", "@": "span.muted" };
const MAX_LINES = 2000;
const MAX_LINE_CHARS = 500;

export function changesView({ files, fields, steep_prices: steep }) {
  const placeOf = ({ file, field }) => `${file} ${field}`;
  const steepPlaces = new Set(steep.map(placeOf));
  const isSteep = (change) => steepPlaces.has(placeOf(change));
  const columns = {
    "~File": (change) => muted(change.file),
    Setting: (change) => [h("code", change.field), " ", isSteep(change) && badge("steep", "warn")],
    "#Before": (change) => clipped(change.before ?? "–"),
    "#After": (change) => h("b", clipped(change.after ?? "–")),
  };
  const steepFirst = [...steep, ...fields.filter((change) => !isSteep(change))];
  return [
    steepFirst.length > 0 && table(steepFirst, columns, 15),
    files.map((file) => diff(file, !fields.length)),
  ];
}

function clipped(text) {
  return text.length > MAX_LINE_CHARS ? `${text.slice(0, MAX_LINE_CHARS)}…` : text;
}

function diff({ name, status, diff: text }, open) {
  const lines = text.trimEnd().split("\n").slice(2);
  return h(
    "details",
    { open },
    h("summary", h("code", name), " ", badge(status, TONES[status])),
    h(
      "pre.diff",
      lines.slice(0, MAX_LINES).map((line) => h(LINE_KINDS[line[0]] ?? "span", clipped(line))),
    ),
    lines.length > MAX_LINES && muted(`The first ${MAX_LINES} of ${lines.length} lines.`),
  );
}
