/** Tables, and panels that page through a list of the API. */

import { get } from "../api.js";
import { h } from "./dom.js";
import { panel } from "./panel.js";
import { button, toast } from "./widgets.js";

/**
 * Cells by heading. A heading that starts with `#` holds figures, one with `~` is left out on a phone, and
 * one with `!` holds buttons, and is only read aloud. A cell is also given the row above.
 * @typedef {Record<string, (row: any, above?: any) => any>} Columns
 */

const KINDS = { "#": "figure", "~": "extra", "!": "buttons" };

/** @param {any[]} rows @param {Columns} columns @param {number} [atOnce] How many to show, and to add. */
export function table(rows, columns, atOnce = 25) {
  const pageFrom = (start) => ({
    items: rows.slice(start, start + atOnce),
    next: start + atOnce < rows.length ? start + atOnce : null,
  });
  return pagedTable(pageFrom(0), columns, pageFrom);
}

/**
 * @param {import("./panel.js").Frame} frame
 * @param {{path: string, query?: object, player?: string, columns: Columns, none: () => any}} list
 */
export function listPanel(frame, { path, query, player, columns, none }) {
  const load = (cursor) => get(path, { limit: 10, ...query, cursor }, player);
  return panel(frame, load, (page) =>
    page.items.length || page.next ? pagedTable(page, columns, load) : none(),
  );
}

/** @param {{items: any[], next: any}} page @param {Columns} columns @param {(next: any) => any} loadPage */
export function pagedTable(page, columns, loadPage) {
  const layout = Object.entries(columns).map(([key, cell]) => {
    const [, marks, heading] = /^([#~!]*)(.*)$/.exec(key);
    return { heading, cell, look: { class: [...marks].map((mark) => KINDS[mark]).join(" ") || null } };
  });
  let above;
  const row = (item) => {
    const cells = layout.map(({ cell, look }) => h("td", look, cell(item, above)));
    above = item;
    return h("tr", cells);
  };
  const headings = layout.map(({ heading, look }) => h("th", { ...look, scope: "col" }, h("span", heading)));
  const body = h("tbody", page.items.map(row));
  alignMeters(body);

  let next = page.next;
  const more = button("Show more", () => extend().catch((problem) => toast(problem.message)), "small");
  const footer = h("div.more", more);
  async function extend() {
    const from = next;
    const added = await loadPage(from);
    if (from !== next) return;
    const rows = added.items.map(row);
    body.append(...rows);
    alignMeters(body);
    body.dataset.extended = "";
    next = added.next;
    rows[0]?.querySelector("a, button")?.focus({ preventScroll: true });
    footer.hidden = next === null;
  }
  return [h("div.scroller", h("table", h("thead", h("tr", headings)), body)), next !== null && footer];
}

/** Gives each meter's figure the room of the longest, so that their bars start in line. */
function alignMeters(body) {
  const lengths = [...body.querySelectorAll(".meter")].map((meter) => meter.textContent.length);
  body.style.setProperty("--figure-width", `${Math.max(0, ...lengths) + 1}ch`);
}
