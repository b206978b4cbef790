/** Each cue's own short sound. A death's is in `voices.js`, since it depends on who fell. */

import { bell, coin, drum, flute, harp, horn, knock, lute, reed, run } from "./instruments.js";

function rush(hz, to, length, at = 0, gain = 0.6) {
  return [{ wave: "noise", hz, to, length, at, gain, attack: length / 8, hold: 0.3 }];
}

function glide(wave, hz, to, length, more = {}) {
  return [{ wave, hz, to, length, gain: 0.22, hold: 0.6, ...more }];
}

function roar(hz, to, length) {
  return glide("sawtooth", hz, to, length, {
    gain: 0.7,
    attack: 0.1,
    vibrato: [38, 0.25],
    formants: [600, 1000],
  });
}

/** @type {Record<string, () => import("./synth.js").Note[]>} */
export const CUE_SOUNDS = {
  purchase: () => run(coin, [95, 100], 0.08),
  bed: () => run(flute, [72, 67, 64], 0.2, 0.4),
  lesson: () => [...rush(3500, 6000, 0.16, 0, 0.25), ...bell(81, 0.16)],
  till_emptied: () => run(coin, [91, 89, 93, 88, 90], 0.05),
  till_overflowed: () => [...run(coin, [98, 94, 90, 86, 82], 0.09), ...knock(50, 0.5)],
  taxes_delivered: () => [...run(coin, [88, 92, 95, 100], 0.06, 0.4), ...bell(76, 0.24)],
  caravan_paid: () => [...run(knock, [64, 59, 64], 0.13), ...coin(97, 0.42), ...coin(102, 0.52)],
  built: () => [...run(knock, [57, 57], 0.15), ...horn(67, 0.32, 0.14), ...horn(72, 0.48, 0.4)],
  upgraded: () => run(horn, [60, 64, 67, 72], 0.12, 0.5),
  repaired: () => run(knock, [70, 70, 75], 0.14),
  demolished: () => [...run(knock, [55, 50, 46, 43], 0.1), ...rush(700, 200, 0.6)],
  building_lost: () => [...drum(33, 0, 0.9), ...rush(1100, 110, 1.3, 0, 0.9)],
  relief: () => run(harp, [60, 67, 72, 76, 79], 0.08, 0.2),
  yes: () => run(horn, [67, 74], 0.11, 0.28),
  no: () => run(reed, [55, 51], 0.17, 0.28),
  recruit: () => [...drum(48, 0, 0.2), ...run(horn, [62, 62, 69], 0.13, 0.4)],
  level_gained: () => run(bell, [72, 76, 79, 84, 88], 0.075, 0.7),
  chest_opened: () => [
    ...glide("sawtooth", 90, 170, 0.3, { cutoff: 900, vibrato: [30, 0.2] }),
    ...bell(91, 0.3),
    ...coin(103, 0.38),
  ],
  potion_drunk: () => [0, 0.13, 0.26].flatMap((at) => glide("sine", 220 + at * 500, 600, 0.1, { at })),
  ration: () => [...glide("sine", 900, 300, 0.08), ...harp(69, 0.12, 0)],
  ring_spent: () => [...run(bell, [103, 96, 99, 91], 0.04, 0.7), ...rush(7000, 3000, 0.3, 0, 0.3)],
  skill: () => glide("sine", 660, 1320, 0.4, { gain: 0.12, attack: 0.1, vibrato: [14, 0.03] }),
  retreat: () => run(flute, [79, 76, 72, 69], 0.07, 0.12),
  revived: () => [60, 67, 76, 84].flatMap((key, n) => flute(key, n * 0.15, 1.1 - n * 0.15, 0.6)),
  hero_unhappy: () => glide("triangle", 330, 220, 0.6, { attack: 0.08 }),
  hero_left: () => run(lute, [64, 60, 57, 52], 0.2, 0.3),
  hero_turned: () => [...horn(52, 0, 0.7), ...horn(58, 0.1, 0.6), ...rush(5000, 2500, 0.2, 0, 0.3)],
  caravan_attacked: () => run(bell, [86, 86, 86], 0.12, 0.25),
  caravan_sheltering: () => run(flute, [84, 79], 0.16, 0.2),
  lair_sighted: () => run(reed, [45, 46, 45], 0.25, 0.5),
  lair_razed: () => [...rush(900, 150, 0.8), ...run(horn, [55, 60, 64, 67, 72], 0.14, 0.6)],
  raid_gathering: () => [0, 0.3, 0.45, 0.75, 1.05, 1.2].flatMap((at, n) => drum(n % 3 ? 43 : 38, at)),
  raid_leaving: () => [...horn(50, 0, 0.45, 1.6), ...horn(57, 0.45, 1.1, 1.6), ...horn(45, 0.45, 1.1)],
  boss_sighted: () => [
    ...drum(31, 0, 1),
    ...horn(38, 0, 1.5, 1.4),
    ...horn(44, 0.3, 1.2),
    ...roar(70, 55, 1.4),
  ],
  boss_tactic: () => [...roar(75, 130, 1), ...drum(36, 0.9)],
  theft: () => [...run(lute, [69, 68, 67, 66], 0.07, 0), ...coin(85, 0.3)],
  thief_escaped: () => [...rush(600, 4000, 0.45, 0, 0.4), ...reed(49, 0.4, 0.25)],
  bounty_won: () => [...run(horn, [72, 72, 76, 79], 0.1, 0.35), ...coin(99, 0.45)],
  chest_found: () => run(bell, [88, 95], 0.14, 0.5),
  discovery: () => run(harp, [62, 66, 68, 73, 78, 80], 0.11, 0.3),
  discovery_won: () => run(flute, [74, 78, 81, 86], 0.14, 0.55),
  discovery_lost: () => run(flute, [69, 65, 62, 61], 0.24, 0.5),
  event: () => run(bell, [67, 74], 0.3, 1),
  event_ended: () => run(bell, [70, 63], 0.22, 0.7),
  researched: () => run(lute, [72, 79, 77, 84], 0.12, 0.2),
  spell: () => [...rush(400, 6000, 0.6, 0, 0.5), ...glide("sine", 300, 1800, 0.6, { vibrato: [20, 0.2] })],
};

/** The game's answers to the player's own hand. */
export const SIGNALS = {
  taken: () => [...knock(67, 0, 0.07, 0.6), ...knock(74, 0.06, 0.07, 0.6)],
  refused: () => run(reed, [46, 46], 0.12, 0.1),
  won: () => [...run(horn, [60, 64, 67, 72, 67, 72], 0.2, 1.4), ...horn(64, 1, 1.4), ...drum(43, 1)],
};
