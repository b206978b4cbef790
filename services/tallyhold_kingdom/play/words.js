/** Turns the API's names and numbers into text for the player. */

export const TICKS_PER_SECOND = 5;

const numbers = new Intl.NumberFormat("en");

/** `warrior_guild` is "warrior guild". @param {string} name */
export function spoken(name) {
  return name.replaceAll("_", " ");
}

/** `warrior_guild` is "Warrior guild". @param {string} name */
export function titled(name) {
  return name.charAt(0).toUpperCase() + spoken(name.slice(1));
}

/** @param {number} amount */
export function figure(amount) {
  return numbers.format(amount);
}

/** So many of the main currency's smallest units, as "12.50 dollars". @param {object} world The API's. */
export function money(units, { main_currency: currency, decimals }) {
  const places = Object.hasOwn(decimals, currency) ? decimals[currency] : 0;
  const exactly = new Intl.NumberFormat("en", { minimumFractionDigits: places });
  return `${exactly.format(`${units}e-${places}`)} ${currency}`;
}

/** Minutes and seconds of play. @param {number} ticks */
export function clock(ticks) {
  const seconds = Math.floor(Math.max(0, ticks) / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {{name: string, category: string, kind: string}} thing */
export function nameOf({ name, category, kind }) {
  if (name) return name;
  if (category === "bounty") return `Bounty to ${spoken(kind)}`;
  return category === "chest" ? "Chest" : titled(kind);
}

const PURPOSES = {
  warrior_guild: "Recruits warriors: tough, close fighters who also mend walls.",
  ranger_guild: "Recruits rangers: quick archers who love to explore.",
  cleric_guild: "Recruits clerics, who heal and shield the others.",
  wizard_guild: "Recruits wizards: frail, and deadly from afar.",
  necromancer_guild: "Recruits necromancers, who raise guards of bone.",
  market: "Earns steadily, and sells potions and rings to heroes.",
  forge: "Sells weapons and armor to heroes. The crown takes a share.",
  inn: "Lodges tired heroes, for a fee.",
  temple: "Revives fallen heroes.",
  library: "Teaches heroes, and opens the study of spells.",
  house: "A home for villagers.",
  wall: "Bars the way. Keep clicking to lay a line.",
  guard_tower: "Shoots at monsters, and keeps a guard.",
  tax_office: "Keeps a collector of its own, for tills far from the castle.",
  trading_post: "Sends a caravan to the castle. The farther, the richer.",
  arcane_spire: "Carries your spells farther.",
  castle: "The heart of the kingdom. If it falls, all is lost.",
  far_sight: "Uncovers unexplored ground.",
  mending_light: "Heals your people.",
  lightning: "Strikes monsters.",
  tempered_steel: "Every hero strikes harder.",
  riveted_mail: "Every hero takes less harm.",
  heavy_bolts: "Guard towers strike harder.",
  litanies: "Teaches the crown a spell of healing.",
  storm_lore: "Teaches the crown to call lightning.",
  cautious: "Carriers die less often, and bring in less.",
  regular: "A fair balance of risk and income.",
  greedy: "Carriers go out for little, and flee late.",
};

/** What a building, spell, subject or policy is for. It is empty for one that a game has added. */
export function purposeOf(name) {
  return Object.hasOwn(PURPOSES, name) ? PURPOSES[name] : "";
}
