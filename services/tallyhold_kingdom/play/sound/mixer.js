/** Decides which sounds are heard, and how loudly (PLAY-4, PLAY-5). */

import { CUE_SOUNDS, SIGNALS } from "./cue_sounds.js";
import { lengthOf } from "./synth.js";
import { call, fall, speech } from "./voices.js";

const MOST_CUES = 3;
const MOST_UNITS = 2;
const REST_SECONDS = 0.75;
const HERO_SECONDS = 1.5;
const KIND_SECONDS = 2;
const EARSHOT_TILES = 18;
const FAINTEST = 0.05;
const EVERYWHERE = new Set(["raid_gathering", "raid_leaving", "boss_sighted", "boss_tactic"]);
const FULL = { gain: 1, pan: 0 };

export class Mixer {
  #speaker;
  #view;
  #clock;
  /** The cues' sounds that have not ended, the oldest first. */
  #playing = [];
  /** When each answer to a click ends. */
  #answers = [];
  /** When each sound may next be heard. */
  #freeAt = new Map();

  /**
   * @param {{play: import("./speaker.js").Speaker["play"]}} speaker
   * @param {{x: number, y: number, reach: number}} view Its middle, and the tiles from there to its corner.
   * @param {() => number} clock In seconds.
   */
  constructor(speaker, view, clock = () => performance.now() / 1000) {
    this.#speaker = speaker;
    this.#view = view;
    this.#clock = clock;
  }

  /** @param {object} cue @param {{ofBoss?: boolean}} [about] */
  cue(cue, { ofBoss = false } = {}) {
    const isFall = cue.kind === "death";
    const everywhere = ofBoss || EVERYWHERE.has(cue.kind) || (isFall && cue.category !== "monster");
    const place = everywhere || !cue.at ? FULL : this.#placeOf(cue.at);
    const name = isFall ? `fall of ${cue.detail}` : cue.kind;
    if (place.gain < FAINTEST || !this.#isFree(name)) return;
    const notes = isFall ? fall(cue.detail) : CUE_SOUNDS[cue.kind]?.();
    if (!notes || !this.#makeRoom(isFall, everywhere)) return;
    const [now, length] = [this.#clock(), lengthOf(notes)];
    this.#freeAt.set(name, now + Math.max(length + REST_SECONDS, isFall ? KIND_SECONDS : 0));
    this.#playing.push({ isFall, everywhere, endsAt: now + length, stop: this.#speaker.play(notes, place) });
  }

  /** A selected hero's answer. @param {string} kind Their class. @param {string} line */
  speak(kind, line) {
    if (!this.#isFree("hero")) return;
    this.#freeAt.set("hero", this.#clock() + HERO_SECONDS);
    this.#speaker.play(speech(kind, line), FULL);
  }

  /** Any other unit's answer to a click. @param {string} kind */
  answer(kind) {
    const now = this.#clock();
    this.#answers = this.#answers.filter((endsAt) => endsAt > now);
    if (!this.#isFree(`call of ${kind}`) || this.#answers.length >= MOST_UNITS) return;
    const notes = call(kind);
    this.#freeAt.set(`call of ${kind}`, now + KIND_SECONDS);
    this.#answers.push(now + lengthOf(notes));
    this.#speaker.play(notes, FULL);
  }

  /** @param {keyof typeof SIGNALS} name */
  signal(name) {
    this.#speaker.play(SIGNALS[name](), FULL);
  }

  #isFree(name) {
    return this.#clock() >= (this.#freeAt.get(name) ?? 0);
  }

  /** What is heard everywhere cuts a lesser sound short, rather than go unheard. */
  #makeRoom(isFall, everywhere) {
    this.#playing = this.#playing.filter((sound) => sound.endsAt > this.#clock());
    const falls = this.#playing.filter((sound) => sound.isFall);
    const tooManyFalls = isFall && falls.length >= MOST_UNITS;
    if (!tooManyFalls && this.#playing.length < MOST_CUES) return true;
    const lesser = everywhere && (tooManyFalls ? falls : this.#playing).find((sound) => !sound.everywhere);
    if (!lesser) return false;
    lesser.stop();
    this.#playing.splice(this.#playing.indexOf(lesser), 1);
    return true;
  }

  #placeOf([x, y]) {
    const { x: middleX, y: middleY, reach } = this.#view;
    const share = Math.hypot(x - middleX, y - middleY) / (reach + EARSHOT_TILES);
    return { gain: 1 - share, pan: Math.max(-0.8, Math.min(0.8, (x - middleX) / reach)) };
  }
}
