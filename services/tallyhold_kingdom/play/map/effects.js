/** What comes and goes over the map: cues' icons, the fallen fading, spells, and a hero's words. */

import { GOLD } from "../art/pen.js";
import { lookOf } from "../cues.js";
import { heightOf, standingPlace } from "./actors.js";
import { stamp } from "./sprites.js";

const MOST = 80;
const MOST_AT_ONE_PLACE = 3;
const CUE_MS = 2200;
const ANSWER_MS = 3200;
const WORDS_MS = 4000;
const FADE_MS = 700;
const CUE_PIXELS = 18;
const ANSWER_PIXELS = 32;
const SPELL_COLORS = { bolt: "#fff6a0", heal: "#9dffb0" };

export class Effects {
  /** @type {{key: string, from: number, ms: number, draw: (frame: import("./actors.js").Frame, age: number) => void}[]} */
  #active = [];

  get isBusy() {
    return this.#active.length > 0;
  }

  /** @param {object} cue One that has a place. @param {import("../realm.js").Realm} realm */
  cue(cue, realm, now) {
    const look = lookOf(cue);
    const subject = realm.entities.get(cue.subject);
    const key = look.answer ? `answer ${cue.subject}` : `cue ${cue.at}`;
    if (look.answer) this.#drop(key);
    const row = this.#active.filter((effect) => effect.key === key).length;
    if (row >= MOST_AT_ONE_PLACE) return;
    if (cue.kind === "spell") this.#spell(cue, look, realm, now);
    this.#add(key, now, look.answer ? ANSWER_MS : CUE_MS, (frame, age) => {
      const { context, camera, sprites } = frame;
      const [x, y] = camera.toScreen(
        look.answer && subject ? standingPlace(realm, subject, frame.now) : cue.at,
      );
      const over = (subject ? Math.min(heightOf(subject, sprites.plain), 1.6) : 0.6) * camera.zoom;
      const top = y - over - (look.answer ? 32 : 18 + row * 20 + age * 22);
      const pixels = look.answer ? ANSWER_PIXELS : CUE_PIXELS;
      context.globalAlpha = Math.min(1, (1 - age) * 4);
      stamp(context, sprites.icon(look.icon, pixels), x, top);
      if (!look.amount) return;
      const label = sprites.label(look.amount, look.amount.startsWith("−") ? "#ffb0a0" : GOLD);
      stamp(context, label, x + pixels / 2 + label.left, top);
    });
  }

  /** @param {import("../realm.js").Entity} entity One that has died or been destroyed. */
  fade(entity, now) {
    this.#add("fade", now, FADE_MS, ({ context, camera, sprites }, age) => {
      const [x, y] = camera.toScreen(entity.at);
      context.globalAlpha = 1 - age;
      stamp(context, sprites.thing(entity), x, y + age * 6);
    });
  }

  /** @param {import("../realm.js").Entity} hero @param {string} line */
  say(hero, line, now) {
    this.#drop("words");
    this.#add("words", now, WORDS_MS, (frame, age) => {
      const [x, y] = frame.camera.toScreen(standingPlace(frame.realm, hero, frame.now));
      frame.context.globalAlpha = Math.min(1, (1 - age) * 6);
      stamp(frame.context, frame.sprites.label(`“${line}”`, "#fff6c8"), x, y + frame.camera.zoom * 0.9);
    });
  }

  /** @param {import("./actors.js").Frame} frame */
  draw(frame) {
    this.#active = this.#active.filter(({ from, ms }) => frame.now < from + ms);
    for (const { from, ms, draw } of this.#active) draw(frame, Math.max(0, frame.now - from) / ms);
    frame.context.globalAlpha = 1;
  }

  #spell(cue, { icon }, realm, now) {
    const radius = realm.crown.spells.find((offer) => offer.spell === cue.detail)?.radius ?? 2;
    this.#add("spell", now, FADE_MS, ({ context, camera, sprites }, age) => {
      const [x, y] = camera.toScreen(cue.at);
      Object.assign(context, { globalAlpha: (1 - age) * 0.6, fillStyle: SPELL_COLORS[icon] ?? "#a8dcff" });
      context.beginPath();
      context.arc(x, y, (radius + 0.5) * camera.zoom * Math.sqrt(age), 0, 2 * Math.PI);
      context.fill();
      context.globalAlpha = 1 - age;
      stamp(context, sprites.icon(icon, 96), x, y - 44);
    });
  }

  #add(key, from, ms, draw) {
    if (this.#active.length >= MOST) this.#active.shift();
    this.#active.push({ key, from, ms, draw });
  }

  #drop(key) {
    this.#active = this.#active.filter((effect) => effect.key !== key);
  }
}
