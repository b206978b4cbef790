/** Plays the playlist of the moment, handing the speaker a bar at a time. */

import { Playlist } from "./playlist.js";
import { perform } from "./synth.js";
import { arrange, PLAYLISTS } from "./tunes.js";

const AHEAD_SECONDS = 1.5;
const CHECK_MS = 400;
const REST_SECONDS = 2;
const FADE_SECONDS = 0.8;

export class Jukebox {
  /** @type {keyof typeof PLAYLISTS} */
  mood = "menu";
  /** The piece that is playing. @type {string | null} */
  title = null;
  #speaker;
  #playlists = new Map(Object.entries(PLAYLISTS).map(([mood, titles]) => [mood, new Playlist(titles)]));
  #bars = [];
  #nextBarAt = 0;
  #fader = null;

  /** @param {import("./speaker.js").Speaker} speaker */
  constructor(speaker) {
    this.#speaker = speaker;
    setInterval(() => this.#feed(), CHECK_MS);
  }

  /** @param {keyof typeof PLAYLISTS} mood */
  play(mood) {
    if (mood === this.mood) return;
    this.mood = mood;
    this.#fadeOut();
  }

  #fadeOut() {
    const fader = this.#fader;
    fader?.gain.setTargetAtTime(0, fader.context.currentTime, FADE_SECONDS / 4);
    setTimeout(() => fader?.disconnect(), 1000 * FADE_SECONDS);
    this.#fader = this.title = null;
    this.#bars = [];
    this.#nextBarAt = 0;
  }

  #feed() {
    const output = this.#speaker.output("music");
    if (!output) return;
    const now = output.context.currentTime;
    if (!this.#fader) {
      this.#fader = new GainNode(output.context);
      this.#fader.connect(output);
    }
    this.#nextBarAt = Math.max(this.#nextBarAt, now + 0.05);
    while (this.#nextBarAt < now + AHEAD_SECONDS) {
      if (!this.#bars.length) {
        this.title = this.#playlists.get(this.mood).next();
        this.#bars = arrange(this.title);
      }
      const bar = this.#bars.shift();
      perform(this.#fader, bar.notes, this.#nextBarAt);
      this.#nextBarAt += bar.seconds + (this.#bars.length ? 0 : REST_SECONDS);
    }
  }
}
