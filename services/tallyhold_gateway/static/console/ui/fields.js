/** Labelled inputs, and forms that put their values in the address. */

import { changed, go, here } from "../address.js";
import { get } from "../api.js";
import { game } from "../game.js";
import { fill, h } from "./dom.js";
import { iso, sentence } from "./format.js";

const SUGGESTIONS = 12;
const TYPING_MS = 150;

let suggestionLists = 0;

/** @param {string} label @param {HTMLElement} input @param {string} [help] */
export function field(label, input, help) {
  input.dataset.control = input.name;
  input.ariaLabel = label;
  input.ariaDescription = help ?? null;
  return h("label.field", h("span", label), input, help && h("small", help));
}

/** @param {string} name @param {object} [options] `label`, `help`, and the input's attributes. */
export function textField(name, { label = sentence(name), help, ...attributes } = {}) {
  return field(label, h("input", { name, autocomplete: "off", spellcheck: "false", ...attributes }), help);
}

/** Its value stays text, for `unitsOf`: a number input would round it to a float. */
export function amountField(name, options) {
  return textField(name, { inputmode: "decimal", required: true, maxlength: 40, ...options });
}

/**
 * An asset's id. It suggests the currencies, and the items whose names hold what is typed.
 * @param {string} name @param {object} [options] As `textField`'s, and `only`: "currencies" or "items".
 */
export function assetField(name, { only, ...options } = {}) {
  const option = (value, label) => h("option", { value, label });
  const currencies = (only === "items" ? [] : (game?.currencies ?? [])).map((id) => option(id));
  const list = h("datalist", { id: `suggestions-${++suggestionLists}` }, currencies);
  let typing;
  const suggest = async (input) => {
    const q = input.value.trim();
    const found = await get("/v1/catalog", { q, limit: SUGGESTIONS }).catch(() => ({ items: [] }));
    const items = found.items.map((item) => option(item.id, item.name));
    if (input.value.trim() === q) fill(list, currencies, items);
  };
  const oninput = ({ target }) => {
    clearTimeout(typing);
    if (only !== "currencies") typing = setTimeout(suggest, TYPING_MS, target);
  };
  const made = textField(name, { list: list.id, maxlength: 64, oninput, ...options });
  made.append(list);
  return made;
}

export function timeField(name, at, label = sentence(name)) {
  const value = Number.isNaN(Date.parse(at)) ? null : iso(at).slice(0, -1);
  const step = value?.includes(".") ? 0.001 : 1;
  return textField(name, {
    label: `${label} (UTC)`,
    type: "datetime-local",
    max: "9999-12-31T23:59",
    step,
    value,
  });
}

export function noteField(required = true) {
  const help = "Why. It goes into the audit trail.";
  return textField("note", { required, maxlength: 1000, help, spellcheck: "true" });
}

/** @param {string} name @param {Record<string, string> | string[]} choices Labels by value, or values. */
export function choiceField(name, choices, { value, label = sentence(name) } = {}) {
  const pairs = Array.isArray(choices) ? choices.map((each) => [each, each]) : Object.entries(choices);
  const options = pairs.map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  return field(label, h("select", { name }, options));
}

export function pair(...fields) {
  return h("div.pair", fields);
}

/** A form's values by name, as the API takes them. An empty one is undefined. @param {HTMLFormElement} form */
export function valuesOf(form) {
  const inputs = [...form.elements].filter((input) => input.name);
  return Object.fromEntries(inputs.map((input) => [input.name, readInput(input)]));
}

function readInput(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.type === "file") return [...input.files];
  if (input.value === "") return undefined;
  if (input.type === "number") return input.valueAsNumber;
  return input.type === "datetime-local" ? iso(`${input.value}Z`) : input.value;
}

/** @param {string} submit The button's label. */
export function filterForm(submit, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    go(changed(valuesOf(form)));
  };
  const form = h("form.filters", { onsubmit }, fields);
  const names = Object.keys(valuesOf(form));
  const cleared = changed(Object.fromEntries(names.map((name) => [name, null])));
  const clear = names.some((name) => here().query[name]) && h("a", { href: cleared }, "Clear");
  form.append(h("div.submit", h("button", { "data-control": submit }, submit), clear));
  return form;
}
