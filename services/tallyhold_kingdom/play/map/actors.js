/** Draws the entities: their pictures from back to front, and then their bars and names. */

import { GOLD, INK } from "../art/pen.js";
import { distance, isEnemy, placeOf, walks } from "../realm.js";
import { figure } from "../words.js";
import { stamp } from "./sprites.js";

const STEP_MS = 170;
const BLOW_MS = 1000;
const HURT_MS = 180;
const PULSE_MS = 900;
const NAME_PIXELS = 10;
const NAMES_FROM_ZOOM = 28;
const RAID_RED = "#ff2a1f";
const MISSILES = { ranger: "#fff3d0", goblin_archer: "#ffb066", wizard: "#8fd8ff", necromancer: "#74f0a0" };

/**
 * @typedef {object} Frame What one frame is drawn with.
 * @property {CanvasRenderingContext2D} context
 * @property {import("./camera.js").Camera} camera
 * @property {import("./sprites.js").Sprites} sprites
 * @property {import("../realm.js").Realm} realm
 * @property {number} now
 */

/** @param {Frame} frame @param {string | undefined} selectedId */
export function drawActors(frame, selectedId) {
  const { realm, camera, now } = frame;
  const shown = [];
  for (const entity of realm.entities.values()) {
    if (!camera.sees(entity.at, entity.size + 2)) continue;
    const [x, y] = camera.toScreen(standingPlace(realm, entity, now));
    shown.push({ entity, x, y, depth: y + footOf(entity) * camera.zoom });
  }
  shown.sort((a, b) => a.depth - b.depth);
  for (const actor of shown) {
    if (actor.entity.activity === "gathering") raidRing(frame, actor);
    if (actor.entity.id === selectedId) selectionRing(frame, actor);
  }
  for (const actor of shown) picture(frame, actor);
  for (const actor of shown) badges(frame, actor, actor.entity.id === selectedId);
  names(frame, shown, selectedId);
}

/** Tiles from its middle to the line by which it is sorted. Flags are before all, and lairs behind their units. */
function footOf({ category, size }) {
  return { bounty: 1000, lair: -2 }[category] ?? size >> 1;
}

/** Units may share a tile, so each stands a little aside. A bounty's flag goes with its quarry. */
export function standingPlace(realm, entity, now) {
  const quarry = entity.category === "bounty" && realm.entities.get(entity.link);
  if (quarry) {
    const [x, y] = placeOf(quarry, now);
    return [x + quarry.size / 2, y - quarry.size / 4];
  }
  const [x, y] = placeOf(entity, now);
  if (!walks(entity)) return [x, y];
  const number = Number(entity.id) || 0;
  return [x + (((number * 7) % 5) - 2) * 0.11, y + (((number * 5) % 3) - 1) * 0.12];
}

/** Tiles from an entity's middle to just over its head. */
export function heightOf({ category, kind, size, boss }, plain = false) {
  if (plain) return size / 2 + (boss ? 0.4 : 0.15);
  if (category === "building" || category === "lair")
    return size / 2 + (size === 1 && kind !== "house" && kind !== "wall" ? 1.2 : 0.45);
  if (boss) return 2.3;
  return (
    { troll: 1.45, orc_brute: 1.1, slime: 0.5, giant_rat: 0.5, dire_wolf: 0.7 }[kind] ??
    (category === "hero" ? 1.15 : 0.85)
  );
}

function picture(frame, { entity, x, y }) {
  const { context, sprites, realm, now } = frame;
  if (sprites.plain || !walks(entity)) return stamp(context, sprites.thing(entity), x, y);
  const moving = now < entity.movedAt + entity.glideMs;
  const foe = !moving && entity.foe;
  const blow = ((now + Number(entity.id) * 137) % BLOW_MS) / BLOW_MS;
  const atWork =
    realm.status === "running" && (foe || /^(building|upgrading|repairing|mending)$/.test(entity.activity));
  let pose = atWork && blow < 0.25 ? "strike" : "stand";
  if (moving) pose = Math.floor(now / STEP_MS) % 2 ? "left" : "right";
  const facesLeft = foe && foe.at[0] !== entity.at[0] ? foe.at[0] < entity.at[0] : entity.facesLeft;
  stamp(context, sprites.thing(entity, pose, facesLeft), x, y);
  if (foe && pose === "strike" && MISSILES[entity.kind] && distance(foe.at, entity.at) > 1.5) {
    missile(frame, [x, y], entity, blow / 0.25);
  }
}

function missile({ context, camera }, [x, y], { foe, kind }, share) {
  const [toX, toY] = camera.toScreen(foe.at);
  const along = (part) => [x + (toX - x) * part, y + (toY - y) * part - camera.zoom * 0.25];
  Object.assign(context, {
    strokeStyle: MISSILES[kind],
    lineWidth: /ranger|archer/.test(kind) ? 2 : 5,
    lineCap: "round",
  });
  context.beginPath();
  context.moveTo(...along(share * 0.88));
  context.lineTo(...along(share * 0.88 + 0.12));
  context.stroke();
}

function badges(frame, { entity, x, y }, selected) {
  const { context, sprites, camera, realm, now } = frame;
  const { category } = entity;
  const top = y - heightOf(entity, sprites.plain) * camera.zoom;
  if (category === "bounty")
    return stamp(context, sprites.label(figure(entity.gold), GOLD), x, y + camera.zoom * 0.55);
  if (now - entity.hurtAt < HURT_MS) stamp(context, sprites.icon("star", 13), x + 5, y - camera.zoom * 0.3);
  const work = category === "building" && realm.crown.works.find((each) => each.building === entity.id);
  if (work && work.task !== "repairing")
    bar(context, x, y + (entity.size / 2) * camera.zoom, 40, work.percent / 100, GOLD);
  if (entity.boss) {
    bar(context, x, top, 72, entity.hp / entity.max_hp, "#e8402f");
    stamp(context, sprites.label(entity.name, "#ffb0a0", 13), x, top - 12);
    stamp(context, sprites.icon("horned_skull", 26), x, top - 35);
    return;
  }
  const wounded = entity.hp < entity.max_hp && !(category === "building" && entity.level === 0);
  if (wounded || (selected && entity.max_hp)) {
    bar(
      context,
      x,
      top,
      entity.size > 1 ? 52 : 24,
      entity.hp / entity.max_hp,
      isEnemy(entity) ? "#e8402f" : "#62d45a",
    );
  }
}

/** In a crowd, a name that would cover another is left out. The selected one comes first, then the oldest. */
function names({ context, sprites, camera }, shown, selectedId) {
  const rank = ({ entity }) => (entity.id === selectedId ? -1 : Number(entity.id));
  const named = shown.filter(({ entity }) => entity.name && !entity.boss).sort((a, b) => rank(a) - rank(b));
  const written = [];
  for (const { entity, x, y } of named) {
    const selected = entity.id === selectedId;
    if (!selected && camera.zoom < NAMES_FROM_ZOOM) return;
    const label = sprites.label(entity.name, isEnemy(entity) ? "#ffb0a0" : "#fff", NAME_PIXELS);
    const overBar = selected || entity.hp < entity.max_hp ? 9 : 2;
    const top = y - heightOf(entity, sprites.plain) * camera.zoom - overBar;
    const covers = (other) =>
      Math.abs(other.x - x) < other.half + label.left && Math.abs(other.top - top) <= NAME_PIXELS;
    if (written.some(covers)) continue;
    written.push({ x, top, half: label.left });
    stamp(context, label, x, top);
  }
}

function bar(context, x, y, width, share, color) {
  const [left, top] = [Math.round(x - width / 2), Math.round(y)];
  context.fillStyle = INK;
  context.fillRect(left - 1, top - 1, width + 2, 6);
  context.fillStyle = color;
  context.fillRect(left, top, Math.ceil(width * share), 4);
}

function selectionRing({ context, camera, sprites }, { entity, x, y }) {
  const radius = (entity.size * 0.58 + (entity.boss ? 0.4 : 0.08)) * camera.zoom;
  const [drop, squash] = sprites.plain ? [0, 1] : [radius * 0.42, entity.size > 1 ? 0.66 : 0.5];
  Object.assign(context, { strokeStyle: isEnemy(entity) ? "#ffb0a0" : "#fff6c8", lineWidth: 2.5 });
  context.beginPath();
  context.ellipse(x, y + drop, radius, radius * squash, 0, 0, 2 * Math.PI);
  context.stroke();
}

function raidRing({ context, camera, now }, { entity, x, y }) {
  const swell = Math.sin((2 * Math.PI * now) / PULSE_MS);
  Object.assign(context, { strokeStyle: RAID_RED, fillStyle: `${RAID_RED}28`, lineWidth: 4.5 + swell });
  context.beginPath();
  context.arc(x, y, (entity.size / 2 + 1.1 + swell * 0.3) * camera.zoom, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

/** The entity under a point of the map. Units come before the buildings that they stand by. */
export function actorAt(realm, [x, y], now, wanted = () => true) {
  let best = null;
  let nearest = Infinity;
  for (const entity of realm.entities.values()) {
    if (!wanted(entity)) continue;
    const [atX, atY] = standingPlace(realm, entity, now);
    const isSite = entity.category === "building" || entity.category === "lair";
    const isFlag = entity.category === "bounty";
    const [across, down] = [x - atX - (isFlag ? 0.3 : 0), y - atY];
    const half = entity.size / 2 + (entity.boss ? 0.4 : 0.05);
    if (Math.abs(across) > half || down > half || down < -(isFlag ? 1.25 : heightOf(entity))) continue;
    const gap = Math.hypot(across, down) + (isSite ? 10 : 0);
    if (gap < nearest) [best, nearest] = [entity, gap];
  }
  return best;
}
