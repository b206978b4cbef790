/** What stands on a tile of ground. `variant` is a small whole number that varies it. */

import { DARK_WOOD, LIGHT, SHADE } from "./pen.js";

const LEAVES = ["#3f8a3f", "#4d9a42", "#357a42", "#8fa338"];

export function drawTree(pen, variant) {
  pen.flat.oval(4, 12, 15, 5, SHADE);
  pen.box(-2, 2, 4, 11, DARK_WOOD);
  if (variant % 2) {
    pen.shape(
      "M0-30l10 14h-4l9 12h-4l7 11q-18 5-36 0l7-11h-4l9-12h-4z",
      variant % 4 === 1 ? "#2c6e45" : "#27613f",
    );
    pen.flat.shape("M0-30l10 14h-4l9 12h-4l7 11q-8 2.5-15 2.5z", SHADE);
    return;
  }
  pen.shape(
    "M-10 5a8 8 0 0 1-4-14a9 9 0 0 1 9-11a9 9 0 0 1 16 4a9 9 0 0 1 3 16q-6 10-24 5z",
    LEAVES[variant >> 1],
  );
  pen.flat.shape("M-10 5q18 5 24-5q5-4 3-10q-6 16-27 15z", SHADE);
  pen.flat.oval(-4, -13, 6, 4, "#ffffc030");
}

export function drawRock(pen, variant) {
  pen.place({ scale: 0.95 + (variant % 4) * 0.1 }, () => {
    const peak = variant % 2 ? "l8-12 7-13 10 9" : "l4-16 12-5 9 5";
    pen.flat.oval(4, 12, 18, 5, SHADE);
    pen.shape(`M-17 12l1-8${peak}l8 14v10q-17 4-34 0z`, variant < 4 ? "#94949c" : "#a19c96");
    pen.flat.shape("M9-12l8 14v10l-14 2 2-13-5-17z", SHADE);
    pen.flat.shape("M-14 4l6-12 6-8-2 14z", LIGHT);
  });
}

/** Small enough that nobody takes it for an obstacle. */
export function drawShrub(pen, variant) {
  pen.flat.oval(1, 4, 8, 2.5, SHADE);
  if (variant < 3) {
    pen.flat.shape("M-5 4l1-5 5-2 4 3v4z", "#a9aaa2");
    pen.flat.shape("M1-3l4 3v4h-4z", SHADE);
    return;
  }
  pen.flat.shape("M-7 4a4 4 0 0 1 2-7a5 5 0 0 1 9-1a4.5 4.5 0 0 1 3 8z", "#3f7f3a");
  pen.flat.oval(-1, -3, 3, 2, "#ffffc030");
  if (variant > 5) pen.flat.line("M-3 1v.1M2-1v.1M4 2v.1", "#e8604f", 1.8);
}

export function drawTuft(pen, variant) {
  if (variant < 6)
    return pen.flat.line("M-3 2l-1.5-4M0 2v-5.5M3 2l1.5-4", variant % 2 ? "#5f9440" : "#9cc765", 1.2);
  for (const [x, y] of [
    [-4, 0],
    [3, -3],
    [2, 4],
  ])
    pen.flat.disc(x, y, 1.5, variant === 6 ? "#fff6dc" : "#f7d04a");
}

export function drawPebble(pen, variant) {
  pen.flat.oval(variant - 4, 0, 2.2, 1.4, "#a98f5c");
}

export function drawRipple(pen) {
  pen.flat.line("M-7 0q2-3 4.5 0t4.5 0t4.5 0", "#a8dcf5", 1.2);
}
