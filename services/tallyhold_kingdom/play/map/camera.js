/** Which part of the map is in view. Its `x` and `y` are the tile in the middle; pixels are those of CSS. */

const ZOOMS = [14, 20, 28, 36, 48];
const TALL_PIXELS = 820;

export class Camera {
  x = 0;
  y = 0;
  width = 1;
  height = 1;
  /** Pixels to a tile. */
  zoom = ZOOMS[innerHeight < TALL_PIXELS ? 2 : 3];
  bounds = { width: 1, height: 1 };

  /** The tiles from the middle to a corner. */
  get reach() {
    return Math.hypot(this.width, this.height) / 2 / this.zoom;
  }

  /** @param {import("../realm.js").Point} point */
  centerOn([x, y]) {
    this.x = Math.max(0, Math.min(this.bounds.width - 1, x));
    this.y = Math.max(0, Math.min(this.bounds.height - 1, y));
  }

  pan(right, down) {
    this.centerOn([this.x + right / this.zoom, this.y + down / this.zoom]);
  }

  /** Keeps the ground at `pixel` where it is. @param {1 | -1} steps */
  zoomBy(steps, pixel = [this.width / 2, this.height / 2]) {
    const before = this.toMap(pixel);
    this.zoom = ZOOMS[ZOOMS.indexOf(this.zoom) + steps] ?? this.zoom;
    const after = this.toMap(pixel);
    this.centerOn([this.x + before[0] - after[0], this.y + before[1] - after[1]]);
  }

  /** The middle of that tile. The map's origin is on a whole pixel, so that the ground has no seams. */
  toScreen([x, y]) {
    const { zoom } = this;
    return [
      x * zoom + Math.round(this.width / 2 - this.x * zoom),
      y * zoom + Math.round(this.height / 2 - this.y * zoom),
    ];
  }

  toMap([left, top]) {
    return [this.x + (left - this.width / 2) / this.zoom, this.y + (top - this.height / 2) / this.zoom];
  }

  /** @returns {import("../realm.js").Point} */
  tileAt(pixel) {
    return this.toMap(pixel).map(Math.round);
  }

  sees([x, y], margin = 0) {
    const [across, down] = [this.width / 2 / this.zoom + margin, this.height / 2 / this.zoom + margin];
    return Math.abs(x - this.x) <= across && Math.abs(y - this.y) <= down;
  }
}
