/** One copy of an instanced item, and all that has happened to it. */

import { get } from "../api.js";
import { propertyChips, written } from "../parts/instances.js";
import { h } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { accountLink, actorLink, itemLink, reasonLink, transferLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { listPanel } from "../ui/table.js";
import { badge, chips, empty, facts, when } from "../ui/widgets.js";

const TONES = { made: "good", restored: "good", ended: "bad", changed: "info" };

/** @param {import("../routes.js").Visit} visit */
export function instancePage({ id }) {
  const path = `/v1/instances/${id}`;
  const columns = {
    Time: (step) => when(step.at),
    What: (step) => badge(step.kind, TONES[step.kind]),
    Where: (step) => accountLink(step.account),
    "~Transfer": (step) => step.transfer && chips([transferLink(step.transfer), reasonLink(step.reason)]),
    "~By": (step) => actorLink(step.actor),
    Properties: (step) => step.properties && propertyChips(newIn(step)),
  };
  return {
    title: `Copy ${id}`,
    panels: [
      panel({ title: "Details", span: 6 }, () => get(path), details),
      panel({ title: "Properties", span: 6 }, () => get(path), properties),
      listPanel({ title: "History" }, { path: `${path}/history`, columns, none: () => empty("No history") }),
    ],
  };
}

/** Of a change, only the properties that it touched. */
function newIn({ kind, properties, changed }) {
  const now = (name) => [name, Object.hasOwn(properties, name) ? properties[name] : "(removed)"];
  return kind === "changed" ? Object.fromEntries(changed.map(now)) : properties;
}

function details(copy) {
  return facts({
    Item: itemLink(copy.item),
    Serial: number(copy.serial),
    Where: chips([accountLink(copy.account), copy.account.startsWith("world:") && badge("ended", "bad")]),
    Version: number(copy.version),
  });
}

function properties(copy) {
  const all = Object.entries(copy.properties).map(([name, value]) => [name, h("span", written(value))]);
  return all.length ? facts(Object.fromEntries(all)) : empty("It has none");
}
