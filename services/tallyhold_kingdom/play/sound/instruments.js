/** Each instrument gives the notes of one stroke: `(key, at, length, loudness) => Note[]`, with a MIDI key. */

import { pitch } from "./synth.js";

export function bell(key, at = 0, length = 0.6, loudness = 1) {
  return [
    { wave: "sine", hz: pitch(key), at, length, gain: 0.25 * loudness },
    { wave: "sine", hz: pitch(key) * 2.76, at, length: length / 2, gain: 0.08 * loudness },
  ];
}

export function lute(key, at = 0, length = 0.4, loudness = 1) {
  const hz = pitch(key);
  return [{ wave: "sawtooth", hz, at, length: length + 0.45, gain: 0.2 * loudness, cutoff: hz * 3.5 }];
}

export function harp(key, at = 0, length = 0.4, loudness = 1) {
  return [{ wave: "triangle", hz: pitch(key), at, length: length + 0.7, gain: 0.3 * loudness }];
}

export function flute(key, at = 0, length = 0.4, loudness = 1) {
  const breath = { attack: 0.04, hold: 0.7, vibrato: [5, 0.005] };
  return [{ wave: "triangle", hz: pitch(key), at, length: length + 0.15, gain: 0.2 * loudness, ...breath }];
}

export function reed(key, at = 0, length = 0.4, loudness = 1) {
  const breath = { attack: 0.03, hold: 0.7, cutoff: 1500 };
  return [{ wave: "square", hz: pitch(key), at, length: length + 0.1, gain: 0.08 * loudness, ...breath }];
}

export function horn(key, at = 0, length = 0.4, loudness = 1) {
  const hz = pitch(key);
  const breath = { attack: 0.05, hold: 0.7, cutoff: hz * 4, vibrato: [5.5, 0.004] };
  return [{ wave: "sawtooth", hz, at, length: length + 0.1, gain: 0.16 * loudness, ...breath }];
}

export function strings(key, at = 0, length = 2, loudness = 1) {
  const bowing = { attack: length / 4, hold: 0.7, cutoff: 800 };
  return [{ wave: "sawtooth", hz: pitch(key), at, length: length * 1.25, gain: 0.05 * loudness, ...bowing }];
}

export function drum(key, at = 0, length = 0.35, loudness = 1) {
  return [
    { wave: "sine", hz: pitch(key + 12), to: pitch(key - 5), at, length, gain: 0.55 * loudness },
    { wave: "noise", hz: 500, at, length: 0.08, gain: 0.3 * loudness },
  ];
}

export function knock(key, at = 0, length = 0.09, loudness = 1) {
  return [
    { wave: "triangle", hz: pitch(key), to: pitch(key - 7), at, length, gain: 0.45 * loudness },
    { wave: "noise", hz: pitch(key + 24), at, length: 0.05, gain: 0.4 * loudness },
  ];
}

export function coin(key, at = 0, length = 0.25, loudness = 1) {
  return [
    { wave: "sine", hz: pitch(key), at, length, gain: 0.18 * loudness },
    { wave: "sine", hz: pitch(key) * 1.51, at, length: length * 0.7, gain: 0.1 * loudness },
  ];
}

/** The keys one after another, `gap` seconds apart. The last lasts for `lastLength`. */
export function run(instrument, keys, gap, lastLength = gap * 3) {
  return keys.flatMap((key, n) => instrument(key, n * gap, n === keys.length - 1 ? lastLength : gap * 1.4));
}
