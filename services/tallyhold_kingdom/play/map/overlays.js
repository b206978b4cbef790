/** The map layers' shapes (VIEW-7), and the preview of what a click would do. */

import { survey } from "../placement.js";
import { isEnemy } from "../realm.js";
import { figure, nameOf } from "../words.js";
import { actorAt } from "./actors.js";
import { stamp } from "./sprites.js";

const RATING_COLORS = { good: "#2ee66b", watch: "#ffb300", trouble: "#ff3b30" };
/** So that a rating is not told by colour alone. */
const RATING_DASHES = { good: [], watch: [12, 7], trouble: [3, 6] };
const RATING_SIGNS = { good: "✓", watch: "?", trouble: "!" };
const TAG_PIXELS = 20;

/** @param {import("./actors.js").Frame} frame @param {object[]} shapes */
export function drawShapes(frame, shapes) {
  for (const shape of shapes) if (shape.shape !== "marker") trace(frame, shape);
  // Two layers may mark one place, and then their tags are stacked.
  const tagsAt = new Map();
  for (const { shape, rating, points, label } of shapes) {
    if (shape !== "marker" && !label) continue;
    const at = points[points.length >> 1];
    const row = tagsAt.get(String(at)) ?? 0;
    tagsAt.set(String(at), row + 1);
    const [x, y] = frame.camera.toScreen(at);
    tag(frame, x, y + row * (TAG_PIXELS + 3), label || RATING_SIGNS[rating], RATING_COLORS[rating]);
  }
}

function trace({ context, camera, sprites }, { shape, rating, points, radius }) {
  const color = RATING_COLORS[rating];
  const pixels = points.map((point) => camera.toScreen(point));
  Object.assign(context, {
    lineWidth: 3,
    lineCap: "round",
    lineJoin: "round",
    strokeStyle: color,
    fillStyle: `${color}14`,
  });
  context.setLineDash(RATING_DASHES[rating]);
  context.beginPath();
  if (shape === "circle") context.arc(...pixels[0], radius * camera.zoom, 0, 2 * Math.PI);
  else for (const pixel of pixels) context.lineTo(...pixel);
  if (shape === "circle" && !sprites.plain) context.fill();
  context.stroke();
  context.setLineDash([]);
}

function tag({ context, sprites }, x, y, text, color) {
  const label = sprites.label(text, color);
  const half = Math.max(TAG_PIXELS / 2, label.left + 3);
  Object.assign(context, { lineWidth: 2, strokeStyle: color, fillStyle: "#161a26e0" });
  context.beginPath();
  context.roundRect(x - half, y - TAG_PIXELS / 2, 2 * half, TAG_PIXELS, TAG_PIXELS / 2);
  context.fill();
  context.stroke();
  stamp(context, label, x, y + 1);
}

/** @param {import("./actors.js").Frame} frame @param {import("../tools.js").Tool} tool @param {number[]} pointer */
export function drawPreview(frame, tool, pointer) {
  const at = frame.camera.tileAt(pointer);
  if (tool.type === "build") previewBuilding(frame, tool, at);
  else if (tool.type === "cast") previewSpell(frame, tool, at);
  else previewBounty(frame, tool, at, pointer);
}

function previewBuilding(frame, { name }, at) {
  const { context, camera, sprites, realm } = frame;
  const offer = realm.crown.buildings.find((each) => each.building_type === name);
  if (!offer || !realm.castle) return;
  const { tiles, objection } = survey(realm, offer, at);
  const [free, blocked] = [true, false].map((wanted) => tiles.filter((tile) => tile.free === wanted));
  context.globalAlpha = 0.65;
  tint(frame, free, objection ? "watch" : "good");
  stamp(
    context,
    sprites.thing({ category: "building", kind: name, size: offer.size, level: 1 }),
    ...camera.toScreen(at),
  );
  tint(frame, blocked, "trouble");
  context.globalAlpha = 1;
  caption(frame, [at[0], at[1] + offer.size / 2 + 1], objection || `${figure(offer.price)} gold`, objection);
}

function tint({ context, camera }, tiles, rating) {
  const side = camera.zoom - 2;
  context.fillStyle = RATING_COLORS[rating];
  for (const tile of tiles) {
    const [x, y] = camera.toScreen(tile.at);
    context.fillRect(x - side / 2, y - side / 2, side, side);
  }
}

function previewSpell(frame, { name }, at) {
  const offer = frame.realm.crown.spells.find((each) => each.spell === name);
  if (!offer) return;
  const unseen = !offer.reveals && frame.realm.tile(...at) === "?";
  drawShapes(frame, [
    { shape: "circle", rating: unseen ? "trouble" : "good", points: [at], radius: offer.radius + 0.5 },
  ]);
  caption(frame, at, unseen ? "Unexplored ground" : `${figure(offer.price)} gold`, unseen);
}

function previewBounty(frame, { reward }, at, pointer) {
  const { context, camera, sprites, realm, now } = frame;
  const quarry = actorAt(realm, camera.toMap(pointer), now, isEnemy);
  stamp(
    context,
    sprites.thing({ category: "bounty", kind: quarry ? "kill" : "explore" }),
    ...camera.toScreen(at),
  );
  caption(
    frame,
    [at[0], at[1] + 0.5],
    `${figure(reward)} to ${quarry ? `kill: ${nameOf(quarry)}` : "explore"}`,
    false,
  );
}

function caption({ context, camera, sprites }, at, text, isBad) {
  const [x, y] = camera.toScreen(at);
  stamp(context, sprites.label(text, isBad ? "#ffb0a0" : "#fff", 13), x, y + 12);
}
