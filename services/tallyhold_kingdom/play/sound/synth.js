/** Turns notes into sound. Everything that the game plays is a list of these notes. */

/**
 * @typedef {object} Note
 * @property {OscillatorType | "noise"} wave
 * @property {number} hz Its pitch; for noise, the middle of its band.
 * @property {number} length In seconds.
 * @property {number} [at] Seconds from the start of the sound.
 * @property {number} [to] The pitch that it slides to.
 * @property {number} [gain]
 * @property {number} [attack] Seconds to its full strength.
 * @property {number} [hold] The share of its length for which it stays strong before it dies away.
 * @property {number} [cutoff] Mellows it: nothing much above this frequency is left.
 * @property {[number, number]} [vibrato] Its rate, and its depth as a share of the pitch.
 * @property {number[]} [formants] The resonances of a mouth, which make it a vowel.
 */

const SILENT = 0.0005;
const noises = new WeakMap();

/** @param {Note[]} notes */
export function lengthOf(notes) {
  return Math.max(...notes.map((note) => (note.at ?? 0) + note.length));
}

/** The frequency of a MIDI key: 69 is the A above middle C. */
export function pitch(key) {
  return 440 * 2 ** ((key - 69) / 12);
}

/** @param {AudioNode} output @param {Note[]} notes @param {number} start On the clock of `output`'s context. */
export function perform(output, notes, start) {
  for (const note of notes) sound(output, note, start + (note.at ?? 0));
}

function sound(output, note, start) {
  const { context } = output;
  const { length, gain = 0.3, attack = 0.005, hold = 0 } = note;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(gain, start + attack);
  envelope.gain.linearRampToValueAtTime(gain * 0.8, start + Math.max(attack + 0.001, length * hold));
  envelope.gain.exponentialRampToValueAtTime(SILENT, start + length);
  envelope.connect(output);

  const source = note.wave === "noise" ? hiss(context, note, start) : tone(context, note, start);
  if (note.formants) {
    for (const frequency of note.formants) {
      source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 4 })).connect(envelope);
    }
  } else if (note.cutoff) {
    source.connect(new BiquadFilterNode(context, { frequency: note.cutoff })).connect(envelope);
  } else {
    source.connect(envelope);
  }
}

function tone(context, note, start) {
  const oscillator = new OscillatorNode(context, { type: note.wave, frequency: note.hz });
  slide(oscillator.frequency, note, start);
  if (note.vibrato) {
    const [frequency, depth] = note.vibrato;
    const wobble = new OscillatorNode(context, { frequency });
    wobble.connect(new GainNode(context, { gain: note.hz * depth })).connect(oscillator.frequency);
    run(wobble, note, start);
  }
  return run(oscillator, note, start);
}

function hiss(context, note, start) {
  const band = new BiquadFilterNode(context, { type: "bandpass", frequency: note.hz, Q: 1.2 });
  slide(band.frequency, note, start);
  return run(new AudioBufferSourceNode(context, { buffer: noise(context), loop: true }), note, start).connect(
    band,
  );
}

function slide(frequency, note, start) {
  if (!note.to) return;
  frequency.setValueAtTime(note.hz, start);
  frequency.exponentialRampToValueAtTime(note.to, start + note.length);
}

function run(source, note, start) {
  source.start(start);
  source.stop(start + note.length);
  return source;
}

function noise(context) {
  if (!noises.has(context)) {
    const buffer = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
      0,
    );
    noises.set(context, buffer);
  }
  return noises.get(context);
}
