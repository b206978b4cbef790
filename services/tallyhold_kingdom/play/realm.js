/** The client's copy of all that the kingdom has seen, kept up to date by the stream's changes. */

/**
 * @typedef {[number, number]} Point
 * @typedef {{id: string, name: string, category: string, kind: string, at: Point}} Ref
 * @typedef {object} Motion What the client adds to an entity, to animate it. Times are in milliseconds.
 * @property {Point} from Where its glide to `at` began.
 * @property {number} movedAt
 * @property {number} glideMs
 * @property {boolean} facesLeft
 * @property {number} hurtAt
 * @property {Entity | null} foe The nearest enemy, while it fights.
 * @typedef {Ref & Motion & {size: number, hp: number, max_hp: number, level: number, activity: string,
 *   gold: number, link: string | null, boss: boolean}} Entity
 */

const TICK_MS = 200;
const FIRST_STEP_MS = 550;
const SLOWEST_STEP_MS = 1100;
const LONGEST_GLIDE_TILES = 6;
const FIGHT_TILES = 6;
const JUST_HURT_MS = 2500;
/** A lair has one tile and blocks none, but is drawn as large as a hall. */
const LAIR_TILES = 3;

const WALKERS = new Set(["hero", "monster", "collector", "caravan", "worker", "guard", "villager"]);

/** @param {{category: string}} thing */
export function walks({ category }) {
  return WALKERS.has(category);
}

/** @param {{category: string}} thing */
export function isEnemy({ category }) {
  return category === "monster" || category === "lair";
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Where it is drawn: between the tile that it left and the one that it is on. @returns {Point} */
export function placeOf({ from, at, movedAt, glideMs }, now) {
  const share = Math.max(0, (now - movedAt) / glideMs);
  return share >= 1 ? at : [from[0] + (at[0] - from[0]) * share, from[1] + (at[1] - from[1]) * share];
}

export class Realm {
  /** @type {Map<string, Entity>} */
  entities = new Map();
  /** The ids of the crown's people who are known to have died or left. @type {Set<string>} */
  departed = new Set();

  /** @param {object} map The answer of the `map` route. */
  constructor(map) {
    this.width = map.width;
    this.height = map.height;
    this.tiles = map.tiles.map((row) => [...row]);
    this.#take(map, -Infinity);
  }

  /** @param {object} changes An event of the stream. @param {number} now */
  apply(changes, now) {
    for (const { at, tiles } of changes.revealed) this.tiles[at[1]].splice(at[0], tiles.length, ...tiles);
    for (const cue of changes.cues) this.#noteDeparture(cue, changes.gone);
    for (const id of changes.gone) this.entities.delete(id);
    for (const [id, at] of Object.entries(changes.moved)) glide(this.entities.get(id), at, now);
    this.#take(changes, now);
  }

  get isOver() {
    return this.status !== "running" && this.status !== "paused";
  }

  /** @returns {Entity | undefined} */
  get castle() {
    return this.all("building").find((building) => building.kind === "castle");
  }

  /** @param {string} category */
  all(category) {
    return [...this.entities.values()].filter((entity) => entity.category === category);
  }

  /** Whether the server can still tell of it: on the map, indoors, or as a discovery. @param {Ref} ref */
  knows(ref) {
    const { id } = ref;
    if (this.entities.has(id) || this.optional_goals.some((goal) => goal.subject.id === id)) return true;
    const mayBeIndoors = walks(ref) && !isEnemy(ref);
    return mayBeIndoors && !this.departed.has(id) && !this.crown.fallen.some((hero) => hero.id === id);
  }

  /** Beyond the map's edge all is unseen. */
  tile(x, y) {
    return this.tiles[y]?.[x] ?? "?";
  }

  #noteDeparture({ kind, subject, category, detail }, gone) {
    if (kind === "revived") this.departed.delete(subject);
    else if (kind === "hero_left" || (kind === "death" && category !== "monster")) this.departed.add(subject);
    else if (kind === "hero_turned") {
      // Its subject is the renegade, who has the hero's name and a new id.
      for (const id of gone) if (this.entities.get(id)?.name === detail) this.departed.add(id);
    }
  }

  #take(view, now) {
    for (const part of ["tick", "status", "gold", "crown", "objective", "optional_goals", "outcome"]) {
      this[part] = view[part] ?? this[part];
    }
    for (const { at, ...fresh } of view.entities) {
      if (fresh.category === "lair") fresh.size = Math.max(fresh.size, LAIR_TILES);
      const known = this.entities.get(fresh.id);
      if (!known) {
        const motion = { from: at, movedAt: -Infinity, glideMs: 1, facesLeft: false, hurtAt: -Infinity };
        this.entities.set(fresh.id, { ...fresh, at, ...motion, foe: null });
        continue;
      }
      if (fresh.hp < known.hp) known.hurtAt = now;
      glide(Object.assign(known, fresh), at, now);
    }
    this.#pairFighters(now);
  }

  /**
   * The stream says which of the crown's people fight but not whom, so each is turned to the nearest enemy.
   * Of monsters it says neither, so each is turned to the nearest that has just been hurt.
   */
  #pairFighters(now) {
    const living = [...this.entities.values()].filter((entity) => entity.max_hp);
    const enemies = living.filter(isEnemy);
    const victims = living.filter((entity) => !isEnemy(entity) && now - entity.hurtAt < JUST_HURT_MS);
    for (const unit of living) {
      unit.foe = null;
      if (unit.category !== "monster" && unit.activity !== "fighting") continue;
      let nearest = FIGHT_TILES;
      for (const other of isEnemy(unit) ? victims : enemies) {
        const gap = distance(unit.at, other.at) - (other.size >> 1);
        if (gap < nearest) [nearest, unit.foe] = [gap, other];
      }
    }
  }
}

/** A step takes as long as the one before it did, so a walker moves evenly at its own pace. */
function glide(entity, at, now) {
  const tiles = distance(entity.at, at);
  if (!tiles) return;
  const sinceLast = now - entity.movedAt;
  entity.from = tiles > LONGEST_GLIDE_TILES ? at : placeOf(entity, now);
  entity.glideMs = sinceLast > SLOWEST_STEP_MS ? FIRST_STEP_MS : Math.max(TICK_MS, sinceLast * 1.1);
  entity.movedAt = now;
  if (at[0] !== entity.at[0]) entity.facesLeft = at[0] < entity.at[0];
  entity.at = at;
}
