/** Which page each address shows. */

import { get } from "./api.js";
import { followGame, game, isOn } from "./game.js";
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
import { sentence } from "./ui/format.js";
import { panel } from "./ui/panel.js";
import { empty } from "./ui/widgets.js";

/** @typedef {{id: string, query: Record<string, string>, left: AbortSignal}} Visit */
/**
 * With `name`, that heads the page once it is known, and the title stands beside it.
 * @typedef {{title: string, name?: Promise<string | null>, about?: any, tools?: any, panels: any}} Page
 */

/** Each with the systems of which one must be on, if it needs any. */
const SECTIONS = {
  economy: null,
  players: null,
  ledger: null,
  market: ["shop", "auction"],
  war: ["league"],
  kingdom: ["kingdom"],
  city: ["city"],
  rules: null,
  system: null,
};

/** These need not know the game, and so work while the ledger is down. */
const WITHOUT_THE_GAME = ["rules", "system"];

/** @type {Map<string, [section: string, page: (visit: Visit) => Page, needs?: string[]]>} */
const PAGES = new Map([
  ["economy", ["economy", economyPage]],
  ["gains/:id", ["economy", gainsPage]],
  ["players", ["players", playersPage]],
  ["players/:id", ["players", playerPage]],
  ["ledger", ["ledger", ledgerPage]],
  ["transfers/:id", ["ledger", transferPage]],
  ["accounts/:id", ["ledger", accountPage]],
  ["market", ["market", marketPage, SECTIONS.market]],
  ["items/:id", ["market", itemPage]],
  ["listings/:id", ["market", listingPage, ["auction"]]],
  ["war", ["war", warPage, SECTIONS.war]],
  ["battlefields/:id", ["war", battlefieldPage, ["battlefield"]]],
  ["guilds/:id", ["war", guildPage]],
  ["kingdom", ["kingdom", kingdomPage, SECTIONS.kingdom]],
  ["city", ["city", cityPage, SECTIONS.city]],
  ["rules", ["rules", rulesPage]],
  ["rules/:id", ["rules", versionPage]],
  ["system", ["system", systemPage]],
  ["keys/:id", ["system", keyPage]],
]);

/** The menu, less the systems that are off (WLD-2). */
export function sections() {
  return Object.keys(SECTIONS).filter((name) => !SECTIONS[name] || isOn(...SECTIONS[name]));
}

/** An id goes into the paths of requests, so it holds nothing that would mean something there. */
const PATH = /^([a-z]+)(?:\/((?!\.+$)[\w.:@|+= -]+))?$/;

/** @returns {Page & {section?: string, isDetail?: boolean}} */
export function pageAt(path, query, left) {
  const [, name, id] = PATH.exec(path) ?? [];
  const [section, page, needs] = PAGES.get(id ? `${name}/:id` : name) ?? [];
  if (page && !game && !WITHOUT_THE_GAME.includes(section)) return { ...waitingPage(section), section };
  if (!page || (needs && !isOn(...needs))) return missingPage();
  return { ...page({ id, query, left }), section, isDetail: Boolean(id) && sections().includes(section) };
}

/** It gives way to the page itself once the game is known. */
function waitingPage(section) {
  const load = () => get("/v1/world").then(followGame);
  return { title: sentence(section), panels: panel({}, load, () => null) };
}

function missingPage() {
  return { title: "No such page", panels: empty("Nothing is at this address", "Pick a page from the menu.") };
}
