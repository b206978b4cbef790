/** Copies of instanced items, and their properties. */

import { get } from "../api.js";
import { h } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { accountLink, instanceLink, itemLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { listPanel } from "../ui/table.js";
import { chips, empty, muted } from "../ui/widgets.js";

const IN_BRIEF = { properties: 6, characters: 32 };

/** A property's value as text. */
export function written(value) {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The first few, each cut short, for a row of a table. @param {Record<string, any>} properties */
export function propertyChips(properties) {
  const all = Object.entries(properties).map(([name, value]) => `${name}: ${written(value)}`);
  if (!all.length) return muted("None");
  const brief = (text) =>
    text.length > IN_BRIEF.characters ? `${text.slice(0, IN_BRIEF.characters)}…` : text;
  const shown = all
    .slice(0, IN_BRIEF.properties)
    .map((text) => h("span.badge.plain", { title: text }, brief(text)));
  return chips([...shown, all.length > shown.length && muted(`+${all.length - shown.length}`)]);
}

/** It is there only for an account that has a copy, since many games have none. @param {string} account */
export function instancesPanel(account) {
  const path = `/v1/accounts/${account}/instances`;
  const columns = {
    Item: (copy) => itemLink(copy.item),
    Copy: (copy) => instanceLink(copy.id, `No. ${number(copy.serial)}`),
    Properties: (copy) => propertyChips(copy.properties),
    "~Held in": (copy) => copy.account !== account && accountLink(copy.account),
  };
  const hasAny = async () => (await get(path, { limit: 1 })).items.length > 0;
  const list = () => listPanel({ title: "Copies" }, { path, columns, none: () => empty("No copies") });
  return h(
    "div.seldom",
    panel({ bare: true }, hasAny, (has) => has && list()),
  );
}
