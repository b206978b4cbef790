/** Pictures, drawn once at the present zoom and then only copied. */

import { ICONS } from "../art/icons.js";
import { INK, newCanvas, Pen, UNITS_PER_TILE } from "../art/pen.js";
import { drawThing, extentOf } from "../art/things.js";

const MOST_PICTURES = 600;
const MOST_LABELS = 200;
const ICON_EXTENT = { side: 13, up: 13, down: 13 };

/** @typedef {{image: HTMLCanvasElement, left: number, top: number, width: number, height: number}} Sprite */

export class Sprites {
  #pictures = new Map();
  #labels = new Map();

  /** @param {number} zoom Pixels to a tile. @param {number} ratio The device's pixels to each of those. */
  constructor(zoom, ratio, plain) {
    this.zoom = zoom;
    this.ratio = ratio;
    this.plain = plain;
  }

  /** @param {import("../realm.js").Entity} thing @returns {Sprite} */
  thing(thing, pose = "stand", mirror = false) {
    const level = thing.category === "building" ? thing.level : 0;
    const key = `${thing.category} ${thing.kind} ${level} ${pose} ${mirror}`;
    const draw = (pen) => pen.place({ mirror }, () => drawThing(pen, thing, { pose, plain: this.plain }));
    return this.#pictures.get(key) ?? this.picture(key, extentOf(thing), draw);
  }

  /** Icons keep their size at every zoom. @param {string} name @param {number} pixels */
  icon(name, pixels) {
    return this.picture(`${name} ${pixels}`, ICON_EXTENT, ICONS[name], pixels / 20);
  }

  /** @returns {Sprite} */
  picture(key, { side, up, down }, draw, scale = this.zoom / UNITS_PER_TILE) {
    return cached(this.#pictures, MOST_PICTURES, key, () => {
      const [left, top] = [Math.ceil(side * scale), Math.ceil(up * scale)];
      const [sprite, context] = this.#blank(left, top, 2 * left, top + Math.ceil(down * scale));
      new Pen(context).place({ scale }, draw);
      return sprite;
    });
  }

  /** Outlined text, about its middle. @returns {Sprite} */
  label(text, color = "#fff", pixels = 12) {
    return cached(this.#labels, MOST_LABELS, `${color} ${pixels} ${text}`, () => {
      const font = `bold ${pixels}px Verdana, "DejaVu Sans", sans-serif`;
      const half = Math.min(400, Math.ceil(widthOf(text, font) / 2) + 3);
      const [sprite, context] = this.#blank(half, pixels, 2 * half, 2 * pixels);
      Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
      Object.assign(context, { strokeStyle: INK, lineWidth: 3.5, fillStyle: color });
      context.strokeText(text, 0, 0);
      context.fillText(text, 0, 0);
      return sprite;
    });
  }

  #blank(left, top, width, height) {
    const image = newCanvas(width * this.ratio, height * this.ratio);
    const context = image.getContext("2d");
    context.scale(this.ratio, this.ratio);
    context.translate(left, top);
    return [{ image, left, top, width, height }, context];
  }
}

/** @param {CanvasRenderingContext2D} context @param {Sprite} sprite */
export function stamp(context, { image, left, top, width, height }, x, y) {
  context.drawImage(image, Math.round(x) - left, Math.round(y) - top, width, height);
}

const ruler = newCanvas(1, 1).getContext("2d");

function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** Past `most`, the oldest goes. */
export function cached(cache, most, key, make) {
  if (!cache.has(key)) {
    if (cache.size >= most) cache.delete(cache.keys().next().value);
    cache.set(key, make());
  }
  return cache.get(key);
}
