/** The parts that buildings are put together from. A part stands on `y`, and is centred on `x`. */

import { ICONS } from "./icons.js";
import { DARK_WOOD, INK, LIGHT, PLASTER, SHADE, STONE, WOOD } from "./pen.js";

export function yard(pen, radius, color = "#b79c6a") {
  pen.flat.oval(0, radius * 0.42, radius * 1.06, radius * 0.66, `${color}b0`);
}

export function stonework(pen, { x = 0, y, width, height, color = STONE }) {
  const left = x - width / 2;
  pen.flat.shape(`M${left} ${y}l5 4h${width + 2}v${-height * 0.7}l-7-5z`, SHADE);
  pen.box(left, y - height, width, height, color);
  for (let row = 1; row * 7 < height; row++) {
    for (let along = 2 + (row % 2) * 6; along + 8 < width; along += 13) {
      pen.flat.line(`M${left + along} ${y - row * 7}h7v3`, SHADE);
    }
  }
  pen.flat.box(left + width * 0.82, y - height, width * 0.18, height, SHADE);
}

export function timberwork(pen, { x = 0, y, width, height, color = PLASTER }) {
  const left = x - width / 2;
  pen.flat.shape(`M${left} ${y}l5 4h${width + 2}v${-height}l-7-5z`, SHADE);
  pen.box(left, y - height, width, height, color);
  const bays = Math.max(1, Math.round(width / 20));
  for (let post = 0; post <= bays; post++) {
    pen.flat.box(left + (post * (width - 2.4)) / bays, y - height, 2.4, height, DARK_WOOD);
  }
  pen.flat.box(left, y - 3, width, 3, "#8d8577");
  pen.flat.box(left, y - height, width, 5, SHADE);
}

/** Seen from its long side. */
export function roof(pen, { x = 0, y, width, height, color }) {
  const half = width / 2 + 4;
  const inset = Math.min(height * 0.38, half - 2);
  pen.shape(`M${x - half} ${y}l${inset} ${-height}H${x + half - inset}L${x + half} ${y}z`, color);
  for (let rise = 6; rise < height - 2; rise += 6) {
    const reach = half - (inset * rise) / height - 1;
    pen.flat.line(`M${x - reach} ${y - rise}H${x + reach}`, SHADE, 1.2);
  }
  pen.flat.line(`M${x - half + inset + 1} ${y - height + 1.5}H${x + half - inset - 1}`, LIGHT, 2.5);
  pen.flat.shape(`M${x + half} ${y}l${-inset} ${-height}l-4 ${height}z`, SHADE);
}

/** Seen from its end. */
export function gable(pen, { x = 0, y, width, height, color, wall = PLASTER }) {
  const half = width / 2;
  pen.shape(`M${x - half} ${y}L${x} ${y - height}L${x + half} ${y}z`, wall);
  pen.line(`M${x - half - 2} ${y + 1}L${x} ${y - height}L${x + half + 2} ${y + 1}`, color, 4.5);
}

export function cone(pen, { x = 0, y, width, height, color }) {
  const half = width / 2 + 4;
  const side = `Q${x + half * 0.35} ${y - height * 0.4} ${x + half} ${y}`;
  pen.shape(
    `M${x} ${y - height}${side}Q${x} ${y + 6} ${x - half} ${y}Q${x - half * 0.35} ${y - height * 0.4} ${x} ${y - height}z`,
    color,
  );
  pen.flat.shape(`M${x} ${y - height}${side}L${x + half * 0.3} ${y + 3}z`, SHADE);
}

export function battlements(pen, { x = 0, y, width, color = STONE }) {
  const teeth = Math.max(3, Math.round(width / 11));
  const tooth = (width + 4) / (2 * teeth - 1);
  const top = `v-11h${tooth}${`v5h${tooth}v-5h${tooth}`.repeat(teeth - 1)}v11z`;
  pen.flat.box(x - width / 2, y, width, 5, SHADE);
  pen.shape(`M${x - width / 2 - 2} ${y + 2}${top}`, color);
  pen.flat.box(x - width / 2 - 2, y - 3, width + 4, 2, LIGHT);
}

export function arch(pen, x, y, width, height, color) {
  const half = width / 2;
  pen.shape(`M${x - half} ${y}v${half - height}a${half} ${half} 0 0 1 ${width} 0V${y}z`, color);
}

export function door(pen, x, y, width = 13, height = 18) {
  arch(pen, x, y, width, height, DARK_WOOD);
  pen.flat.line(`M${x} ${y}v${1 - height}`, INK, 0.8);
}

export function windows(pen, y, xs, color = "#ffd76e") {
  for (const x of xs) arch(pen, x, y, 6, 10, color);
}

export function pennant(pen, x, y, color, height = 20) {
  pen.line(`M${x} ${y}v${-height}`, WOOD, 1.2);
  pen.shape(`M${x + 1} ${y - height}q6-2 15 3q-8 2-15 6z`, color);
}

/** A round board with the building's emblem, by which it is known at a glance. */
export function signboard(pen, x, y, icon, color) {
  pen.disc(x, y, 11.5, PLASTER);
  pen.flat.disc(x, y, 10, color);
  pen.place({ x, y, scale: 0.85 }, ICONS[icon]);
}

export function barrel(pen, x, y) {
  pen.shape(`M${x - 4} ${y}q-2-6 0-11h8q2 5 0 11z`, WOOD);
  pen.flat.line(`M${x - 4.5} ${y - 3}h9M${x - 4.5} ${y - 8}h9`, INK, 0.8);
}

export function crate(pen, x, y, side = 10) {
  pen.box(x - side / 2, y - side, side, side, "#c99a5b");
  pen.flat.line(`M${x - side / 2} ${y}l${side} ${-side}m${-side} 0l${side} ${side}`, WOOD);
}

export function tent(pen, { x = 0, y, width, height, color }) {
  const half = width / 2;
  pen.flat.oval(x + 4, y, half + 3, 5, SHADE);
  pen.line(`M${x - 4} ${y - height - 6}l8 12m0-12l-8 12`, WOOD, 1.4);
  pen.shape(`M${x - half} ${y}L${x} ${y - height}L${x + half} ${y}z`, color);
  pen.flat.shape(`M${x + half * 0.45} ${y}L${x} ${y - height}L${x + half} ${y}z`, SHADE);
  pen.flat.shape(`M${x - half * 0.3} ${y}L${x} ${y - height * 0.55}L${x + half * 0.3} ${y}z`, INK);
}

export function palisade(pen, { from, to, y, height, color = WOOD }) {
  for (let x = from; x < to; x += 7) pen.shape(`M${x} ${y}v${-height}l3-6 3 6v${height}z`, color);
}
