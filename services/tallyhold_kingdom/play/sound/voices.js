/** What units sound like. None of these is shorter than a second. */

import { coin, knock, run } from "./instruments.js";

const VOWELS = { a: [750, 1200], e: [500, 1850], i: [320, 2250], o: [470, 850], u: [340, 750] };
const SPEECH_SECONDS = 1.15;

/** `hz`: its pitch. `pace`: seconds a syllable. `tune`: the pitch of each syllable in turn. */
const THROATS = {
  warrior: { wave: "sawtooth", hz: 104, pace: 0.2, tune: [1.1, 1, 1.15, 0.9], vibrato: [28, 0.04] },
  ranger: { wave: "sawtooth", hz: 205, pace: 0.13, tune: [1, 1.12, 0.95, 1.25] },
  cleric: { wave: "square", hz: 262, pace: 0.29, tune: [1, 1, 1.125, 1.335], vibrato: [5.5, 0.015] },
  wizard: { wave: "square", hz: 150, pace: 0.16, tune: [1.4, 1, 1.25, 0.85], vibrato: [8, 0.06] },
  necromancer: { wave: "sawtooth", hz: 72, pace: 0.38, tune: [1, 0.94, 0.89], vibrato: [3, 0.03] },
  collector: { wave: "square", hz: 180, pace: 0.23, tune: [1, 1.3, 1.05] },
  villager: { wave: "sawtooth", hz: 290, pace: 0.28, tune: [1.25, 1, 1.1] },
  worker: { wave: "sawtooth", hz: 170, pace: 0.31, tune: [1.2, 0.9] },
  guard: { wave: "square", hz: 118, pace: 0.26, tune: [1, 1, 1.3] },
  goblin: { wave: "sawtooth", hz: 400, pace: 0.11, tune: [1.2, 1, 1.15, 0.9], vibrato: [32, 0.08] },
  goblin_archer: { wave: "square", hz: 520, pace: 0.17, tune: [1, 1.4], vibrato: [22, 0.1] },
  bandit: {
    wave: "sawtooth",
    hz: 160,
    pace: 0.19,
    tune: [1.2, 1.1, 1, 0.92, 0.85, 0.8],
    vibrato: [40, 0.07],
  },
  renegade: { wave: "square", hz: 96, pace: 0.21, tune: [1.3, 1.2, 1, 0.9], vibrato: [18, 0.05] },
  orc_brute: { wave: "sawtooth", hz: 82, pace: 0.55, tune: [1, 1.25], vibrato: [34, 0.2] },
  troll: { wave: "sawtooth", hz: 52, pace: 0.75, tune: [1.2, 0.9], vibrato: [14, 0.15] },
  grindfang: { wave: "sawtooth", hz: 66, pace: 0.5, tune: [1, 1.5, 1.2], vibrato: [45, 0.3] },
};
const STRANGER = { wave: "square", hz: 125, pace: 0.33, tune: [1, 1.2, 0.8], vibrato: [25, 0.12] };

function throatOf(kind) {
  return Object.hasOwn(THROATS, kind) ? THROATS[kind] : STRANGER;
}

/**
 * The line's vowels, sung in that kind's voice: the ear hears speech, and the eye reads the words.
 * @returns {import("./synth.js").Note[]}
 */
export function speech(kind, line) {
  const { pace, tune, hz, ...throat } = throatOf(kind);
  const vowels = line.toLowerCase().match(/[aeiou]/g) ?? ["a"];
  return Array.from({ length: Math.ceil(SPEECH_SECONDS / pace) }, (_, n) => {
    const note = hz * tune[n % tune.length];
    const shape = { at: n * pace, length: pace * 1.1, attack: 0.025, hold: 0.75, gain: 0.55 };
    return { ...throat, ...shape, hz: note, to: note * 0.93, formants: VOWELS[vowels[n % vowels.length]] };
  });
}

function repeated(times, gap, note) {
  return Array.from({ length: times }, (_, n) => ({ at: n * gap, ...note(n) }));
}

function rattle(key) {
  return run(
    knock,
    Array.from({ length: 14 }, (_, n) => key + ((n * 5) % 7)),
    0.085,
    0.1,
  );
}

const CALLS = {
  slime: () =>
    repeated(6, 0.2, (n) => ({ wave: "sine", hz: 130 + (n % 3) * 50, to: 520, length: 0.22, hold: 0.5 })),
  giant_rat: () =>
    repeated(8, 0.15, (n) => ({
      wave: "triangle",
      hz: 2100 + (n % 3) * 350,
      to: 3200,
      length: 0.11,
      hold: 0.5,
      gain: 0.14,
    })),
  dire_wolf: () => [
    { wave: "triangle", hz: 290, to: 520, length: 0.5, attack: 0.1, hold: 0.9 },
    {
      wave: "triangle",
      hz: 520,
      to: 380,
      at: 0.42,
      length: 1.1,
      attack: 0.05,
      hold: 0.7,
      vibrato: [6, 0.015],
    },
  ],
  skeleton: () => rattle(80),
  bone_guard: () => rattle(68),
  caravan: () => [
    ...run(knock, [62, 57, 62, 57, 62, 57, 62], 0.18, 0.1),
    {
      wave: "sawtooth",
      hz: 760,
      to: 420,
      at: 0.3,
      length: 0.9,
      hold: 0.6,
      gain: 0.3,
      vibrato: [13, 0.12],
      formants: VOWELS.e,
    },
  ],
  collector: () => [...speech("collector", "taxes are due"), ...run(coin, [96, 100, 98], 0.3)],
  goblin: () => speech("goblin", "hi hi he"),
  bandit: () => speech("bandit", "ha"),
  villager: () => speech("villager", "hello"),
};

/** A unit's answer to a click. */
export function call(kind) {
  return Object.hasOwn(CALLS, kind) ? CALLS[kind]() : speech(kind, "aou");
}

/** Its own sound, sinking, and then its fall. */
export function fall(kind) {
  const sinking = call(kind).map((note) => {
    const sunk = 1.25 - 0.55 * Math.min(note.at ?? 0, 1.2);
    return { ...note, hz: note.hz * sunk, to: note.hz * sunk * 0.7 };
  });
  return [...sinking, { wave: "sine", hz: 120, to: 45, at: 1, length: 0.35, gain: 0.5 }];
}
