/** The small parts that pages are made of. */

import { changed, here } from "../address.js";
import { h } from "./dom.js";
import { exactTime, time } from "./format.js";
import { icon } from "./icons.js";

/** @typedef {"good" | "bad" | "warn" | "info" | "plain"} Tone */

/** @param {string} text @param {Tone} [tone] */
export function badge(text, tone = "plain") {
  return h(`span.badge.${tone}`, text);
}

/** @param {string} label @param {() => void} onclick @param {"primary" | "danger" | "small"} [look] */
export function button(label, onclick, look) {
  return h("button", { type: "button", class: look, onclick: () => onclick() }, label);
}

export function when(at) {
  return h("time", { datetime: at, title: exactTime(at) }, time(at));
}

export function muted(...content) {
  return h("span.muted", content);
}

/** Says why there is nothing, and what would bring something. */
export function empty(title, advice, ...actions) {
  return h("div.empty", h("b", title), advice && h("p", advice), actions);
}

/** @param {Tone} tone */
export function notice(tone, text, ...actions) {
  return h(`div.notice.${tone}`, icon("warning"), h("p", text), actions);
}

/** A row of headline figures. @param {...[label: string, value: any, note?: any]} figures */
export function stats(...figures) {
  const stat = ([label, value, note]) => h("div", h("dt", label), h("dd", value), note && h("dd.note", note));
  return h("dl.stats", figures.map(stat));
}

/** Facts with no value are left out. @param {Record<string, any>} byLabel */
export function facts(byLabel) {
  const known = Object.entries(byLabel).filter(([, value]) => value || value === 0);
  return h(
    "dl.facts",
    known.map(([label, value]) => [h("dt", label), h("dd", value)]),
  );
}

export function actions(...buttons) {
  return h("div.actions", buttons);
}

export function chips(items) {
  return h("span.chips", items);
}

/** A bar that is so full, beside its figure. @param {number | Tone} [color] A tone, or a series' number. */
export function meter(part, whole, text, color = 0) {
  const bar = h(typeof color === "number" ? `i.color-${color}` : `i.${color}`);
  bar.style.width = `${whole > 0 ? (100 * part) / whole : 0}%`;
  return h("span.meter", h("span", text), h("span.track", bar));
}

export function swatch(color) {
  return h(`i.swatch.color-${color}`);
}

/** The choice that the address makes, or else the first. @param {string} name @param {string[]} values */
export function chosen(name, values) {
  const given = here().query[name];
  return values.includes(given) ? given : values[0];
}

/**
 * Links that set one parameter of the address.
 * @param {string} name @param {Record<string, any> | Map<string, any>} labels A map keeps numbers in their order.
 */
export function tabs(name, labels, current = chosen(name, Object.keys(labels))) {
  const pairs = labels instanceof Map ? [...labels] : Object.entries(labels);
  const tab = ([value, label]) => {
    const state = { "aria-current": value === current && "true", "data-control": `${name} ${value}` };
    return h("a", { href: changed({ [name]: value }), ...state }, label);
  };
  return h("div.tabs", { role: "group", "aria-label": name }, pairs.map(tab));
}

export function toast(...content) {
  const note = h("div.toast", content);
  document.querySelector(".toasts")?.append(note);
  setTimeout(() => note.remove(), 8000);
}
