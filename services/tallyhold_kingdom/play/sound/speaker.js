/** The way out to the browser's audio. Where that is blocked or missing, it stays silent. */

import { lengthOf, perform } from "./synth.js";

const FULL_VOLUME = { effects: 0.9, music: 0.55 };

export class Speaker {
  #preferences;
  /** @type {AudioContext | null} */
  #context = null;
  #channels = {};

  /** @param {import("../preferences.js").Preferences} preferences */
  constructor(preferences) {
    this.#preferences = preferences;
    preferences.addEventListener("change", () => this.#setVolumes());
    // A browser lets sound begin only from a click or a key.
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.#wake(), true);
  }

  /** Null while nothing sent there would be heard. @param {"effects" | "music"} channel */
  output(channel) {
    const audible = this.#context?.state === "running" && this.#preferences.get(channel) > 0;
    return audible && !document.hidden ? this.#channels[channel] : null;
  }

  /**
   * @param {import("./synth.js").Note[]} notes @param {{gain: number, pan: number}} place
   * @returns {() => void} Cuts it short.
   */
  play(notes, { gain, pan }) {
    const output = this.output("effects");
    if (!output) return () => {};
    const level = new GainNode(this.#context, { gain });
    const panner = level.connect(new StereoPannerNode(this.#context, { pan }));
    panner.connect(output);
    perform(level, notes, this.#context.currentTime + 0.01);
    setTimeout(() => panner.disconnect(), 1000 * lengthOf(notes) + 500);
    return () => level.gain.setTargetAtTime(0, this.#context.currentTime, 0.01);
  }

  get #isMuted() {
    return !this.#preferences.get("effects") && !this.#preferences.get("music");
  }

  #wake() {
    if (this.#isMuted) return;
    try {
      this.#context ??= this.#open();
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    } catch {
      // The game tells nothing by sound alone, so it plays on without.
    }
  }

  #open() {
    const context = new AudioContext();
    const limiter = new DynamicsCompressorNode(context, { threshold: -10 });
    limiter.connect(context.destination);
    const hall = echo(context, limiter);
    for (const channel of Object.keys(FULL_VOLUME)) {
      this.#channels[channel] = new GainNode(context);
      this.#channels[channel].connect(limiter);
      this.#channels[channel].connect(hall);
    }
    this.#setVolumes();
    return context;
  }

  #setVolumes() {
    if (this.#isMuted) this.#context?.suspend();
    for (const [channel, node] of Object.entries(this.#channels)) {
      node.gain.value = FULL_VOLUME[channel] * (this.#preferences.get(channel) / 100) ** 1.5;
    }
  }
}

/** A little room round the sound, at far less cost than a convolution. */
function echo(context, output) {
  const input = new BiquadFilterNode(context, { frequency: 2200 });
  for (const delayTime of [0.113, 0.191]) {
    const delay = input.connect(new DelayNode(context, { delayTime }));
    const feedback = delay.connect(new GainNode(context, { gain: 0.35 }));
    feedback.connect(delay);
    feedback.connect(new GainNode(context, { gain: 0.4 })).connect(output);
  }
  return input;
}
