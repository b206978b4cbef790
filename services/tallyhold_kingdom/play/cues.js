/** How each of the stream's cues is shown. */

import { figure, spoken, titled } from "./words.js";

/**
 * `sign` comes before its amount. An `alarm` is also marked large on the minimap. `herald` gives the words
 * for a cue that has no place.
 */
const CUES = {
  purchase: { icon: "coin" },
  bed: { icon: "moon" },
  lesson: { icon: "book" },
  till_emptied: { icon: "purse" },
  till_overflowed: { icon: "alert", sign: "−" },
  taxes_delivered: { icon: "crown" },
  caravan_paid: { icon: "wheel" },
  built: { icon: "home" },
  upgraded: { icon: "up" },
  repaired: { icon: "hammer" },
  demolished: { icon: "bricks" },
  building_lost: { icon: "flame", alarm: true },
  relief: { icon: "purse" },
  yes: { icon: "yes", sign: "", answer: true },
  no: { icon: "no", sign: "wants ", answer: true },
  recruit: { icon: "sword", sign: "−" },
  level_gained: { icon: "star" },
  chest_opened: { icon: "chest" },
  potion_drunk: { icon: "potion" },
  ration: { icon: "ration" },
  ring_spent: { icon: "ring" },
  skill: { icon: "heal" },
  retreat: { icon: "flee" },
  revived: { icon: "sun", sign: "−" },
  hero_unhappy: { icon: "cloud" },
  hero_left: { icon: "flee", alarm: true },
  hero_turned: { icon: "skull", alarm: true },
  death: { icon: "skull", sign: "−" },
  caravan_attacked: { icon: "alert", sign: "−", alarm: true },
  caravan_sheltering: { icon: "shield" },
  lair_sighted: { icon: "eye", alarm: true },
  lair_razed: { icon: "flame" },
  raid_gathering: { icon: "alert", alarm: true, herald: () => "War drums, from unexplored ground" },
  raid_leaving: { icon: "horn", alarm: true, herald: () => "A raid horn, from unexplored ground" },
  boss_sighted: { icon: "horned_skull", alarm: true },
  boss_tactic: { icon: "horned_skull", alarm: true },
  theft: { icon: "purse", sign: "−", alarm: true },
  thief_escaped: { icon: "flee", sign: "−" },
  bounty_won: { icon: "flag" },
  chest_found: { icon: "eye", sign: "" },
  discovery: { icon: "scroll", sign: "", alarm: true },
  discovery_won: { icon: "star" },
  discovery_lost: { icon: "cloud", sign: "−" },
  event: { icon: "scroll", herald: titled },
  event_ended: { icon: "scroll", herald: (name) => `The ${spoken(name)} is over` },
  researched: { icon: "book", herald: (name) => `${titled(name)} is researched` },
  spell: { icon: "crystal", sign: "−" },
};

const DETAIL_ICONS = {
  shield: "shield",
  raise_bones: "skull",
  far_sight: "eye",
  mending_light: "heal",
  lightning: "bolt",
};

/** @param {string} name A spell or a skill. */
export function magicIcon(name, otherwise = "crystal") {
  return Object.hasOwn(DETAIL_ICONS, name) ? DETAIL_ICONS[name] : otherwise;
}

/** @returns {{icon: string, amount: string, herald: string, alarm?: boolean, answer?: boolean}} */
export function lookOf(cue) {
  const { icon, sign = "+", herald = () => titled(cue.kind), ...look } = CUES[cue.kind] ?? { icon: "scroll" };
  return {
    ...look,
    icon: cue.kind === "spell" || cue.kind === "skill" ? magicIcon(cue.detail, icon) : icon,
    amount: cue.amount ? sign + figure(cue.amount) : "",
    herald: herald(cue.detail),
  };
}
