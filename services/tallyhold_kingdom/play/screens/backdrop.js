/** The picture behind the menu: the game's own castle and people, at dusk. */

import { newCanvas, Pen, scatter } from "../art/pen.js";
import { drawTree, drawTuft } from "../art/scenery.js";
import { drawThing } from "../art/things.js";

const [WIDTH, HEIGHT] = [1920, 1080];
const SKY = ["#1d2350", "#5b4a8c", "#d9787a", "#ffcf87"];

/** Category, kind, x, y and scale, from the back to the front. */
const CAST = [
  ["building", "wizard_guild", 1730, 610, 1.7],
  ["building", "castle", 1380, 520, 2.9],
  ["building", "house", 1030, 700, 2.2],
  ["building", "inn", 1720, 790, 1.9],
  ["building", "guard_tower", 1110, 770, 2.6],
  ["collector", "collector", 1400, 800, 2.4],
  ["hero", "cleric", 1440, 930, 3.3],
  ["hero", "wizard", 1330, 900, 3.3],
  ["hero", "ranger", 1240, 975, 3.5],
  ["hero", "warrior", 1110, 950, 3.7],
];

export function backdrop() {
  const canvas = newCanvas(WIDTH, HEIGHT);
  canvas.className = "backdrop";
  const pen = new Pen(canvas.getContext("2d"));
  sky(pen);
  pen.flat.shape(
    "M0 640l170-130 120 70 210-170 190 150 130-70 260 150 300-120 260-110 280 170v500H0z",
    "#6a5590",
  );
  pen.flat.shape("M0 700q300-130 640-40t640-30 640 0v450H0z", "#3f5f68");
  for (let n = 0; n < 46; n++) {
    pen.place({ x: n * 43 + scatter(n, 1) * 30, y: 690 + scatter(n, 2) * 50, scale: 1.7 }, () =>
      drawTree(pen, 1 + 2 * (n % 2)),
    );
  }
  pen.flat.shape("M0 800q500-30 860-100q200-40 300-170q220-70 440-10q140 50 320 60v500H0z", "#5f9a48");
  pen.flat.shape("M0 930q600-110 1100-60t820 0v210H0z", "#6fa84d");
  pen.flat.shape("M1345 740h70q30 130-90 210t-200 130H760q240-110 420-160t165-180z", "#d2b57c");
  for (let n = 0; n < 90; n++) {
    pen.place({ x: scatter(n, 3) * WIDTH, y: 820 + scatter(n, 4) * 260, scale: 2.4 }, () =>
      drawTuft(pen, n % 8),
    );
  }
  for (const [category, kind, x, y, scale] of CAST) {
    const size = { castle: 5, house: 1, guard_tower: 1 }[kind] ?? 3;
    pen.place({ x, y, scale, mirror: category === "hero" }, () =>
      drawThing(pen, { category, kind, size, level: kind === "castle" ? 3 : 1 }),
    );
  }
  for (const [kind, x, y] of [
    ["goblin", 760, 960],
    ["slime", 860, 1020],
    ["dire_wolf", 620, 1010],
  ]) {
    pen.place({ x, y, scale: 3.4 }, () => drawThing(pen, { category: "monster", kind }));
  }
  return canvas;
}

function sky(pen) {
  const glow = pen.context.createLinearGradient(0, 0, 0, 660);
  for (const [n, color] of SKY.entries()) glow.addColorStop(n / (SKY.length - 1), color);
  pen.flat.box(0, 0, WIDTH, HEIGHT, glow);
  for (let n = 0; n < 90; n++)
    pen.flat.disc(scatter(n, 5) * WIDTH, scatter(n, 6) * 280, 0.8 + scatter(n, 7) * 1.4, "#ffffffa0");
  pen.flat.disc(1010, 540, 150, "#ffe9b040");
  pen.flat.disc(1010, 540, 95, "#fff0c0");
}
