/** A chart whose every part is a link. The gateway lays it out; colors, links and the reading are added here. */

import { go } from "../address.js";
import { call } from "../api.js";
import { decimalsOf } from "../game.js";
import { figure as figureOf } from "./amounts.js";
import { fill, h, svg } from "./dom.js";
import { swatch } from "./widgets.js";

const LABEL_WIDTH = 56;

/** @typedef {{title: string, label: string, address: string, isMidnight?: boolean}} Column */
/** @typedef {{name: string, values: number[], color: number, address?: (column: number) => string}} Series */

/**
 * With `asset`, the values are amounts of it.
 * @param {{asset?: string, kind: "bars" | "line", name: string, width: number, height?: number, columns: Column[], series: Series[]}} chart
 * @returns {Promise<HTMLElement>}
 */
export async function chart({ asset, kind, name, width, height = 220, columns, series }) {
  const size = { width: Math.min(Math.max(width, 160), 4000), height };
  const body = {
    kind,
    decimals: decimalsOf(asset),
    ...size,
    labels: spacedLabels(columns, width),
    series: series.map((each) => each.values),
  };
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${size.width} ${height}` },
    build(await call("POST", "/console/chart", { body })),
  );
  const marks = series.map((_, index) => [...drawing.querySelectorAll(`.serie-${index} :is(rect, circle)`)]);
  series.forEach((each, index) => {
    for (const group of drawing.querySelectorAll(`.serie-${index}`))
      group.setAttribute("class", `series color-${each.color}`);
    if (kind === "bars") linkBars(marks[index], each, columns, asset);
  });
  if (kind === "line") outline(drawing, marks[0]);
  const strips = addStrips(drawing, marks[0], columns);
  const help = `${name}. The arrow keys read it, and Enter opens what is behind a column.`;
  const figure = h(`div.chart.${kind}`, { tabindex: 0, role: "group", "aria-label": help }, drawing);
  addReading(figure, { strips, marks, columns, series, asset });
  return figure;
}

/** @param {{name: string, color: number, address: string}[]} entries */
export function legend(entries) {
  const entry = ({ name, color, address }) =>
    h("a", { href: address, title: name }, swatch(color), h("span", name));
  return h("div.legend", entries.map(entry));
}

function build([tag, attributes, text, children]) {
  return svg(tag, attributes, text, children.map(build));
}

function spacedLabels(columns, width) {
  const labelled = columns.filter((column) => column.label);
  const crowding = labelled.length / Math.max((width - 60) / LABEL_WIDTH, 1);
  // A power of two, counted from a midnight, keeps the dates among the hours.
  const every = 2 ** Math.max(Math.ceil(Math.log2(crowding)), 0);
  const first = Math.max(
    labelled.findIndex((column) => column.isMidnight),
    0,
  );
  // Labels can be uneven, as the days of single events are, so one that would touch the last is left out.
  const leastApart = (0.75 * LABEL_WIDTH * columns.length) / Math.max(width - 60, 1);
  let last = -Infinity;
  return columns.map((column, index) => {
    const isDue = column.label && (labelled.indexOf(column) - first) % every === 0;
    if (!isDue || index - last < leastApart) return "";
    last = index;
    return column.label;
  });
}

function linkBars(bars, series, columns, asset) {
  for (const [index, bar] of bars.entries()) {
    const value = series.values[index];
    if (!value) continue;
    const label = `${series.name}, ${columns[index].title}: ${figureOf(value, asset)}`;
    const href = series.address?.(index) ?? columns[index].address;
    bar.parentNode.append(svg("a", { href, tabindex: -1, "aria-label": label, "data-column": index }, bar));
  }
}

/** The area's own edge would run down to the axis at both ends. */
function outline(drawing, dots) {
  const points = dots.map((dot) => `${dot.cx.baseVal.value},${dot.cy.baseVal.value}`).join(" ");
  drawing.querySelector(".series").append(svg("polyline", { points }));
}

function middleOf(mark) {
  return mark.cx ? mark.cx.baseVal.value : mark.x.baseVal.value + mark.width.baseVal.value / 2;
}

/** A link behind each column, as high as the plot, so that a low value is as easy to hit as a high one. */
function addStrips(drawing, marks, columns) {
  const plot = drawing.querySelector(".plot > .background");
  const middles = marks.map(middleOf);
  const width = middles.length > 1 ? middles[1] - middles[0] : plot.width.baseVal.value;
  const strips = columns.map(({ address, title }, index) => {
    const x = Math.max(middles[index] - width / 2, 0);
    const end = Math.min(middles[index] + width / 2, plot.width.baseVal.value);
    const area = svg("rect", { x, width: Math.max(end - x, 0), height: plot.height.baseVal.value });
    return svg("a.strip", { href: address, tabindex: -1, "aria-label": title, "data-column": index }, area);
  });
  plot.after(...strips);
  return strips;
}

function addReading(figure, { strips, marks, columns, series, asset }) {
  const reading = h("div.reading", { "aria-live": "polite" });
  let current = null;
  figure.append(reading);

  function read(index) {
    if (index === current) return;
    current = index;
    for (const each of figure.querySelectorAll(".current")) each.classList.remove("current");
    if (index === null) return fill(reading);
    for (const each of [strips[index], marks[0][index]]) each.classList.add("current");
    const moving = series.filter((each) => each.values[index] || series.length === 1);
    const line = (each) =>
      h("p", swatch(each.color), h("span", each.name), h("b", figureOf(each.values[index], asset)));
    const largestFirst = moving.toSorted((a, b) => b.values[index] - a.values[index]);
    fill(reading, h("small", columns[index].title), largestFirst.map(line));
    const [strip, frame] = [strips[index], figure].map((each) => each.getBoundingClientRect());
    const beside = index < columns.length / 2 ? strip.right + 8 : strip.left - 8 - reading.offsetWidth;
    reading.style.left = `${Math.max(0, Math.min(beside - frame.left, frame.width - reading.offsetWidth))}px`;
  }

  figure.onpointerover = ({ target }) => {
    const column = target.closest("[data-column]")?.dataset.column;
    read(column ? Number(column) : null);
  };
  figure.onpointerleave = figure.onblur = () => read(null);
  figure.onfocus = () => read(current ?? columns.length - 1);
  figure.onkeydown = (event) => {
    const [at, last] = [current ?? columns.length - 1, columns.length - 1];
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (event.key === "Enter") go(columns[at].address);
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    read(Math.max(0, Math.min(next, last)));
  };
}
