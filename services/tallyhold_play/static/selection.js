/** The thing that the player has selected, and its details. */

import { LiveView } from "./link.js";
import { isEnemy, walks } from "./realm.js";

const DETAILS_MS = 400;
const ENDS = new Set(["death", "hero_left", "hero_turned"]);

export class Selection {
  /** @type {import("./realm.js").Ref | null} */
  ref = null;
  /** Whether its details are shown. */
  isOpen = false;
  #game;
  #view;
  #ended = false;
  #toSpeak = false;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#view = new LiveView(game, DETAILS_MS, () => this.#onDetails());
  }

  /** Null until they are read, and when the thing is gone. */
  get details() {
    return this.#view.data;
  }

  /** Whether it is dead, taken, or out of sight. The crown's people may also be indoors, and then are not. */
  get isGone() {
    const { entities, crown } = this.#game.realm;
    if (entities.has(this.ref.id)) return false;
    const mayBeIndoors = walks(this.ref) && !isEnemy(this.ref);
    return !mayBeIndoors || this.#ended || crown.fallen.some((hero) => hero.id === this.ref.id);
  }

  /** @param {import("./realm.js").Ref} ref */
  choose(ref, { move = true, open = true } = {}) {
    const { realm, scene, mixer } = this.#game;
    Object.assign(this, { ref, isOpen: open });
    this.#ended = false;
    this.#toSpeak = ref.category === "hero";
    if (move) scene.centerOn((realm.entities.get(ref.id) ?? ref).at);
    if (walks(ref) && !this.#toSpeak && !this.isGone) mixer.answer(ref.kind);
    this.outdate({ atOnce: true });
    this.#game.render();
  }

  clear() {
    this.ref = null;
    this.#view.watch(null);
    this.#game.render();
  }

  outdate({ atOnce = false, cues = [] } = {}) {
    if (!this.ref) return;
    this.#ended ||= cues.some((cue) => cue.subject === this.ref.id && ENDS.has(cue.kind));
    this.#view.watch(this.isGone ? null : `entities/${encodeURIComponent(this.ref.id)}`);
    this.#view.outdate({ atOnce });
  }

  #onDetails() {
    const { realm, scene, mixer } = this.#game;
    if (this.#view.problem?.status === 404) {
      this.#ended = true;
      this.#view.watch(null);
    } else if (this.#toSpeak && this.details?.hero) {
      const { entity, hero } = this.details;
      this.#toSpeak = false;
      mixer.speak(entity.kind, hero.line);
      if (realm.entities.has(entity.id))
        scene.effects.say(realm.entities.get(entity.id), hero.line, performance.now());
    }
    this.#game.render();
  }
}
