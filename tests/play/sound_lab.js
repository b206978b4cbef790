// Loaded into the page by test_sound.py, as `lab`.
async () => {
  const modules = ["synth", "cue_sounds", "voices", "mixer", "tunes", "playlist"];
  const lab = Object.assign({}, ...(await Promise.all(modules.map((name) => import(`./sound/${name}.js`)))));
  const RATE = 16000;
  const SLICE = 800;
  const BANDS = Array.from({ length: 24 }, (_, n) => 70 * 1.21 ** n);

  /** Renders offline. `print` is its energy in each band in each twentieth of a second, as a unit vector. */
  lab.render = async (notes, seconds = 2.5) => {
    const context = new OfflineAudioContext(1, RATE * seconds, RATE);
    lab.perform(context.destination, notes, 0);
    const samples = (await context.startRendering()).getChannelData(0);
    const print = [];
    for (let start = 0; start < samples.length; start += SLICE) {
      for (const hz of BANDS) print.push(strength(samples.subarray(start, start + SLICE), hz));
    }
    const norm = Math.hypot(...print);
    return {
      seconds: samples.findLastIndex((sample) => Math.abs(sample) > 0.002) / RATE,
      peak: samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0),
      print: print.map((part) => part / norm),
    };
  };

  /** A resonator's output: how much of the slice lies near that frequency. */
  function strength(slice, hz) {
    const keep = Math.exp((-Math.PI * hz * 0.1) / RATE);
    const feed = 2 * keep * Math.cos((2 * Math.PI * hz) / RATE);
    let [last, before, energy] = [0, 0, 0];
    for (const sample of slice) {
      const next = sample + feed * last - keep * keep * before;
      energy += (next - before) ** 2;
      before = last;
      last = next;
    }
    return Math.sqrt(energy) * (1 - keep);
  }

  /** Each sound's length and peak, and the two that are most alike, by the cosine of their prints. */
  lab.compare = async (sounds, seconds) => {
    const all = {};
    for (const [name, notes] of Object.entries(sounds)) all[name] = await lab.render(notes, seconds);
    let closest = [0];
    for (const [one, { print }] of Object.entries(all)) {
      for (const other of Object.keys(all).filter((name) => name < one)) {
        const cosine = print.reduce((sum, part, n) => sum + part * all[other].print[n], 0);
        if (cosine > closest[0]) closest = [cosine, one, other];
      }
    }
    for (const sound of Object.values(all)) sound.print = null;
    return { all, closest };
  };

  /** Plays `[second, method, ...arguments]` to a mixer whose view is on [0, 0], and tells what was heard. */
  lab.mix = (script) => {
    const heard = [];
    let now = 0;
    let step;
    const play = (notes, { gain }) => {
      const sound = { step, gain, from: now, to: now + lab.lengthOf(notes) };
      heard.push(sound);
      return () => (sound.to = now);
    };
    const mixer = new lab.Mixer({ play }, { x: 0, y: 0, reach: 20 }, () => now);
    for (const [n, [second, method, ...rest]] of script.entries()) {
      [now, step] = [second, n];
      mixer[method](...rest);
    }
    return heard;
  };
  window.lab = lab;
};
