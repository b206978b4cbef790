/** Which page each address shows. */

import { accountPage } from "./pages/account.js";
import { battlefieldPage } from "./pages/battlefield.js";
import { cityPage } from "./pages/city.js";
import { economyPage } from "./pages/economy.js";
import { gainsPage } from "./pages/gains.js";
import { guildPage } from "./pages/guild.js";
import { itemPage } from "./pages/item.js";
import { keyPage } from "./pages/key.js";
import { kingdomPage } from "./pages/kingdom.js";
import { ledgerPage } from "./pages/ledger.js";
import { listingPage } from "./pages/listing.js";
import { marketPage } from "./pages/market.js";
import { playerPage } from "./pages/player.js";
import { playersPage } from "./pages/players.js";
import { rulesPage } from "./pages/rules.js";
import { systemPage } from "./pages/system.js";
import { transferPage } from "./pages/transfer.js";
import { versionPage } from "./pages/version.js";
import { warPage } from "./pages/war.js";
import { empty } from "./ui/widgets.js";

/** @typedef {{id: string, query: Record<string, string>, left: AbortSignal}} Visit */
/**
 * With `name`, that heads the page once it is known, and the title stands beside it.
 * @typedef {{title: string, name?: Promise<string | null>, about?: any, tools?: any, panels: any}} Page
 */

export const SECTIONS = [
  "economy",
  "players",
  "ledger",
  "market",
  "war",
  "kingdom",
  "city",
  "rules",
  "system",
];

/** @type {Map<string, [section: string, page: (visit: Visit) => Page]>} */
const PAGES = new Map([
  ["economy", ["economy", economyPage]],
  ["gains/:id", ["economy", gainsPage]],
  ["players", ["players", playersPage]],
  ["players/:id", ["players", playerPage]],
  ["ledger", ["ledger", ledgerPage]],
  ["transfers/:id", ["ledger", transferPage]],
  ["accounts/:id", ["ledger", accountPage]],
  ["market", ["market", marketPage]],
  ["items/:id", ["market", itemPage]],
  ["listings/:id", ["market", listingPage]],
  ["war", ["war", warPage]],
  ["battlefields/:id", ["war", battlefieldPage]],
  ["guilds/:id", ["war", guildPage]],
  ["kingdom", ["kingdom", kingdomPage]],
  ["city", ["city", cityPage]],
  ["rules", ["rules", rulesPage]],
  ["rules/:id", ["rules", versionPage]],
  ["system", ["system", systemPage]],
  ["keys/:id", ["system", keyPage]],
]);

/** An id goes into the paths of requests, so it holds nothing that would mean something there. */
const PATH = /^([a-z]+)(?:\/((?!\.+$)[\w.:@|+= -]+))?$/;

/** @returns {Page & {section?: string, isDetail: boolean}} */
export function pageAt(path, query, left) {
  const [, name, id] = PATH.exec(path) ?? [];
  const [section, page] = PAGES.get(id ? `${name}/:id` : name) ?? [undefined, missingPage];
  return { ...page({ id, query, left }), section, isDetail: Boolean(section && id) };
}

function missingPage() {
  return { title: "No such page", panels: empty("Nothing is at this address", "Pick a page from the menu.") };
}
