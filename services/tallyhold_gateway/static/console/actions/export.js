/** Saves the transfers of a search as CSV. */

import { get, Problem } from "../api.js";
import { game } from "../game.js";
import { amount } from "../ui/amounts.js";
import { act } from "../ui/dialog.js";
import { saveFile } from "../ui/dom.js";
import { count } from "../ui/format.js";

/** Of up to 2 MiB each. The file is held in memory until it is saved. */
const MAX_PAGES = 100;

/** @param {import("../api.js").Query} filters */
export function exportTransfers(filters) {
  const [fine] = Object.keys(game.decimals);
  act({
    title: "Export as CSV",
    about: [
      "Every transfer that passes this search, newest first, with a row for each move.",
      fine && ` Amounts count smallest units, as the log does: 1250 is ${amount(1250, fine)}.`,
    ],
    submit: "Export",
    send: () => download(filters),
    done: (transfers) => `Exported ${count(transfers, "transfer")}.`,
  });
}

async function download(filters) {
  const parts = [];
  let transfers = 0;
  let cursor;
  do {
    if (parts.length === MAX_PAGES) {
      const detail = `That is over ${count(transfers, "transfer")}. Narrow the search, or run tallyhold export.`;
      throw new Problem(413, { detail });
    }
    const page = await get("/v1/ledger/export", { ...filters, cursor });
    parts.push(new Blob([page.csv]));
    transfers += page.transfers;
    cursor = page.next;
  } while (cursor);
  saveFile("transfers.csv", parts);
  return transfers;
}
