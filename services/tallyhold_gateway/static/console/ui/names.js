/** Items under their names. Only those that are shown are looked up, a batch at a time. */

import { get } from "../api.js";
import { isCurrency } from "../game.js";
import { fill, h } from "./dom.js";

const IDS_AT_ONCE = 50;

/** The names last heard, by id, to show while they are asked for again. @type {Map<string, string>} */
const known = new Map();
/** @type {[id: string, label: HTMLElement][]} */
let waiting = [];

/** An asset's id, which gives way to its name if it is an item. @param {string} id @param {string} [name] */
export function assetName(id, name) {
  if (isCurrency(id)) return id;
  const label = h("span.item", { title: id }, wordsFor(id, name ?? known.get(id)));
  if (name) return label;
  label.ariaBusy = "true";
  if (waiting.push([id, label]) === 1) setTimeout(nameWaiting);
  return label;
}

/** The name of each that is an item. @param {string[]} ids */
async function namesOf(ids) {
  const { items } = await get("/v1/catalog", { ids: ids.join(","), limit: ids.length });
  return new Map(items.map((item) => [item.id, item.name]));
}

async function nameWaiting() {
  const labels = Map.groupBy(waiting, ([id]) => id);
  const ids = [...labels.keys()];
  waiting = [];
  while (ids.length) {
    const batch = ids.splice(0, IDS_AT_ONCE);
    // While the ledger is down, an id will do.
    const names = await namesOf(batch).catch(() => known);
    for (const [id, label] of batch.flatMap((each) => labels.get(each))) {
      if (names.has(id)) known.set(id, names.get(id));
      fill(label, wordsFor(id, names.get(id)));
      label.ariaBusy = null;
    }
  }
}

/** Many items can share a name, so the id stands beside it, unless it only repeats the name. */
function wordsFor(id, name) {
  if (!name) return id;
  const letters = (text) => text.toLowerCase().replace(/[\s_'’-]/g, "");
  return [h("bdi", name), letters(name) !== letters(id) && [" ", h("small", `#${id}`)]];
}
