/** The ground and the fog, drawn in squares of tiles that are kept until more of them is explored. */

import { newCanvas, scatter } from "../art/pen.js";
import { drawPebble, drawRipple, drawRock, drawShrub, drawTree, drawTuft } from "../art/scenery.js";
import { cached, stamp } from "./sprites.js";

export const FOG = "#161a26";
export const GROUND_COLORS = {
  ".": "#7db04f",
  "=": "#d2b57c",
  T: "#2f6b3a",
  "^": "#8e8e96",
  "~": "#3f8fcf",
  "?": FOG,
};

const CHUNK = 8;
/** How far what stands on a tile, or its fog, can reach over its neighbours. */
const SPILL = 2;
const MOST_PIXELS = 24_000_000;
const SCENERY = { T: drawTree, "^": drawRock };
const DETAILS = { ".": drawTuft, "=": drawPebble, "~": drawRipple };
const SCENERY_EXTENT = { side: 32, up: 36, down: 24 };

export class Terrain {
  #realm;
  #sprites;
  #chunks = new Map();

  /** @param {import("../realm.js").Realm} realm @param {import("./sprites.js").Sprites} sprites */
  constructor(realm, sprites) {
    this.#realm = realm;
    this.#sprites = sprites;
  }

  /** @param {{at: import("../realm.js").Point, tiles: string}[]} runs */
  reveal(runs) {
    const chunkOf = (tile) => Math.floor(tile / CHUNK);
    for (const { at, tiles } of runs) {
      for (let row = chunkOf(at[1] - SPILL); row <= chunkOf(at[1] + SPILL); row++) {
        for (let column = chunkOf(at[0] - SPILL); column <= chunkOf(at[0] + tiles.length + SPILL); column++) {
          this.#chunks.delete(`${column} ${row}`);
        }
      }
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {import("./camera.js").Camera} camera */
  draw(context, camera) {
    const side = CHUNK * camera.zoom;
    const [originX, originY] = camera.toScreen([-0.5, -0.5]);
    const most = MOST_PIXELS / (side * this.#sprites.ratio) ** 2;
    context.fillStyle = FOG;
    for (let row = Math.floor(-originY / side); originY + row * side < camera.height; row++) {
      for (let column = Math.floor(-originX / side); originX + column * side < camera.width; column++) {
        const image = cached(this.#chunks, most, `${column} ${row}`, () =>
          this.#paint(column * CHUNK, row * CHUNK),
        );
        if (image) context.drawImage(image, originX + column * side, originY + row * side, side, side);
        else context.fillRect(originX + column * side, originY + row * side, side, side);
      }
    }
  }

  /** Null for a square that is all fog. */
  #paint(left, top) {
    const tiles = [];
    for (let y = top - SPILL; y < top + CHUNK + SPILL; y++) {
      for (let x = left - SPILL; x < left + CHUNK + SPILL; x++)
        tiles.push({ x, y, kind: this.#realm.tile(x, y) });
    }
    if (tiles.every(({ kind }) => kind === "?")) return null;
    const { zoom, ratio, plain } = this.#sprites;
    const image = newCanvas(CHUNK * zoom * ratio, CHUNK * zoom * ratio);
    const context = image.getContext("2d", { alpha: false });
    context.scale(ratio, ratio);
    context.translate((0.5 - left) * zoom, (0.5 - top) * zoom);
    if (plain) {
      for (const tile of tiles) this.#fill(context, tile, GROUND_COLORS[tile.kind]);
      return image;
    }
    this.#meadow(context, tiles);
    this.#ribbon(context, tiles, "~", [
      ["#cdbd84", 1.5],
      ["#62b4dc", 1.22],
      [GROUND_COLORS["~"], 0.9],
    ]);
    this.#ribbon(context, tiles, "=", [
      ["#9c9455", 0.98],
      [GROUND_COLORS["="], 0.8],
    ]);
    for (const tile of tiles) this.#furnish(context, tile);
    for (const tile of tiles) if (tile.kind === "?") this.#fog(context, tile);
    return image;
  }

  #fill(context, { x, y }, color) {
    const { zoom } = this.#sprites;
    context.fillStyle = color;
    context.fillRect((x - 0.5) * zoom, (y - 0.5) * zoom, zoom, zoom);
  }

  #meadow(context, tiles) {
    const { zoom } = this.#sprites;
    context.fillStyle = GROUND_COLORS["."];
    context.fillRect(
      tiles[0].x * zoom,
      tiles[0].y * zoom,
      (CHUNK + 2 * SPILL) * zoom,
      (CHUNK + 2 * SPILL) * zoom,
    );
    for (const { x, y, kind } of tiles) {
      const patch = scatter(x >> 2, y >> 2) + scatter(x, y) - 1;
      if (kind !== "T" && Math.abs(patch) < 0.3) continue;
      const color = kind === "T" ? "#24502e" : patch > 0 ? "#b4d468" : "#4f9040";
      stamp(context, this.#haze(color, kind === "T" ? "70" : "2c", 0.2), x * zoom, y * zoom);
    }
  }

  /** Joins each tile of a kind to its like, in strokes from the widest to the narrowest. */
  #ribbon(context, tiles, kind, strokes) {
    const { zoom } = this.#sprites;
    const isLike = (x, y) => this.#realm.tile(x, y) === kind;
    const path = new Path2D();
    for (const { x, y } of tiles.filter((tile) => tile.kind === kind)) {
      for (const [right, down] of [
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
        [-1, 1],
      ]) {
        if (!isLike(x + right, y + down)) continue;
        path.moveTo(x * zoom, y * zoom);
        path.lineTo((x + right) * zoom + 0.01, (y + down) * zoom);
      }
    }
    context.lineCap = "round";
    for (const [color, width] of strokes) {
      Object.assign(context, { strokeStyle: color, lineWidth: width * zoom });
      context.stroke(path);
    }
  }

  #furnish(context, { x, y, kind }) {
    const variant = Math.floor(scatter(x, y, 1) * 8);
    const luck = scatter(x, y, 2);
    const draw = SCENERY[kind] ?? (kind === "." && luck > 0.965 ? drawShrub : luck < 0.5 && DETAILS[kind]);
    if (!draw) return;
    const { zoom } = this.#sprites;
    const sprite = this.#sprites.picture(`${draw.name} ${variant}`, SCENERY_EXTENT, (pen) =>
      draw(pen, variant),
    );
    stamp(
      context,
      sprite,
      (x + (scatter(x, y, 3) - 0.5) * 0.35) * zoom,
      (y + (scatter(x, y, 4) - 0.5) * 0.35) * zoom,
    );
  }

  #fog(context, tile) {
    const { x, y } = tile;
    const { zoom } = this.#sprites;
    const atEdge = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].some(([right, down]) => this.#realm.tile(x + right, y + down) !== "?");
    this.#fill(context, tile, FOG);
    if (atEdge) stamp(context, this.#haze(FOG, "ff", 0.42), x * zoom, y * zoom);
  }

  /** A disc that is solid out to `core` of its radius, and then fades. */
  #haze(color, alpha, core) {
    return this.#sprites.picture(`haze ${color}`, { side: 56, up: 56, down: 56 }, ({ context }) => {
      const fade = context.createRadialGradient(0, 0, 56 * core, 0, 0, 56);
      fade.addColorStop(0, color + alpha);
      fade.addColorStop(1, `${color}00`);
      context.fillStyle = fade;
      context.fillRect(-56, -56, 112, 112);
    });
  }
}
