/** Saves the odds as CSV. */

import { act, get, saveFile } from "tallyhold/console";

/** @param {string} [id] One exchange, in place of all that are open. */
export function exportOdds(id) {
  act({
    title: "Export odds as CSV",
    about: `The chance of each thing that ${id ?? "an open exchange"} can draw, in a table to publish.`,
    submit: "Export",
    send: () => download(id),
    done: () => "Exported the odds.",
  });
}

async function download(id) {
  const parts = [];
  let cursor;
  do {
    const page = await get("/v1/economy/exchanges/odds", { id, cursor });
    parts.push(page.csv);
    cursor = page.next;
  } while (cursor);
  saveFile(id ? `odds-${id}.csv` : "odds.csv", parts);
}
