/** What every picture is drawn with. Pictures are measured in 32nds of a tile, from the tile's middle. */

export const UNITS_PER_TILE = 32;

export const INK = "#2a1e1a";
export const GOLD = "#f5c542";
export const STEEL = "#d3dae0";
export const WOOD = "#94623a";
export const DARK_WOOD = "#5c3a22";
export const STONE = "#bdb7ab";
export const PLASTER = "#f1e2c0";
export const BONE = "#f2ecd9";
export const RED = "#d1403a";
export const BLUE = "#3668c4";
export const GREEN = "#4fb35a";
export const SHADE = "#1a102630";
export const LIGHT = "#ffffff38";

/** Shapes are outlined in ink, but for those of `flat`. Paths are in SVG's notation. */
export class Pen {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context, outlined = true) {
    this.context = context;
    this.outlined = outlined;
    this.flat = outlined ? new Pen(context, false) : this;
    context.lineJoin = "round";
    context.lineCap = "round";
  }

  /** @param {string | Path2D} outline @param {string} color */
  shape(outline, color) {
    const path = new Path2D(outline);
    if (this.outlined) this.#stroke(path, INK, 2);
    this.context.fillStyle = color;
    this.context.fill(path);
  }

  /** @param {string} outline @param {string} color */
  line(outline, color, width = 1) {
    const path = new Path2D(outline);
    if (this.outlined) this.#stroke(path, INK, width + 1.8);
    this.#stroke(path, color, width);
  }

  box(x, y, width, height, color) {
    this.shape(`M${x} ${y}h${width}v${height}h${-width}z`, color);
  }

  oval(x, y, radiusX, radiusY, color) {
    const path = new Path2D();
    path.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
    this.shape(path, color);
  }

  disc(x, y, radius, color) {
    this.oval(x, y, radius, radius, color);
  }

  /**
   * Draws a part about its own origin.
   * @param {{x?: number, y?: number, scale?: number, turn?: number, mirror?: boolean}} where
   * @param {(pen: Pen) => void} draw
   */
  place({ x = 0, y = 0, scale = 1, turn = 0, mirror = false }, draw) {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(turn);
    this.context.scale(mirror ? -scale : scale, scale);
    draw(this);
    this.context.restore();
  }

  #stroke(path, color, width) {
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    this.context.stroke(path);
  }
}

/** A number from 0 to 1 that is always the same for the same arguments, so scenery never flickers. */
export function scatter(x, y, salt = 0) {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(salt + 1, 1442695041);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @returns {HTMLCanvasElement} */
export function newCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}
