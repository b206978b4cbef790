/** The music: short tunes, and the arranger that makes a piece of each. */

import { bell, drum, flute, harp, horn, lute, reed, strings } from "./instruments.js";

const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const MIXOLYDIAN = [0, 2, 4, 5, 7, 9, 10];
const DORIAN = [0, 2, 3, 5, 7, 9, 10];
const MINOR = [0, 2, 3, 5, 7, 8, 10];
const PHRYGIAN = [0, 1, 3, 5, 7, 8, 10];

/**
 * A bar is its chord's degree, a colon, and a sign for each beat: a degree of the scale (1 to 9, and 0 for
 * the one below the first), or a dash that holds the note before. `picking` gives the chord's note for each
 * beat, and `drums` the strong (X) and weak (x) strokes.
 */
const TUNES = {
  "The Open Gate": {
    key: 62,
    scale: MIXOLYDIAN,
    beat: 0.3,
    leads: [flute, horn],
    backing: harp,
    picking: "135853",
    drums: "",
    verse: "1:1-35-5 4:6-54-6 1:5--3-1 0:2--0-- 1:1-35-8 0:7-67-9 4:8-64-2 1:1-----",
    chorus: "4:8--6-8 0:9--7-4 1:5-83-5 5:7-65-- 4:6-89-8 0:7-42-4 4:6-54-2 1:1-----",
  },
  "Candles in the Keep": {
    key: 57,
    scale: MINOR,
    beat: 0.34,
    leads: [harp, flute],
    backing: lute,
    picking: "15853585",
    drums: "",
    verse: "1:5---3-45 6:6---8--- 3:7-5-3-5- 0:4---2--- 1:5---3-45 4:6-8-6-4- 5:5-4-2-0- 1:1-------",
    chorus: "6:8---8-76 3:7---5--- 4:6---6-54 1:5---3--- 6:3-6-8-6- 0:9---7-4- 5:5-4-2-0- 1:1-------",
  },
  "A Charter Sealed": {
    key: 60,
    scale: MAJOR,
    beat: 0.27,
    leads: [horn, flute],
    backing: harp,
    picking: "13581358",
    drums: "X...x...",
    verse: "1:1--13-5- 4:6---4-6- 1:5--31-3- 5:2------- 1:1--13-5- 6:8---6-8- 5:9-7-5-7- 1:8-------",
    chorus: "4:6--68-6- 1:5---3--- 2:4--46-4- 6:3---1--- 4:4-6-8-6- 1:5-8-5-3- 5:2-5-4-2- 1:1-------",
  },
  "Market Day": {
    key: 67,
    scale: MAJOR,
    beat: 0.21,
    leads: [flute, reed],
    backing: lute,
    picking: "1.53.5",
    drums: "X..x..",
    verse: "1:1233-5 4:6-44-6 1:5-3123 5:2--5-- 1:1233-5 4:6-8654 5:5-4320 1:1-----",
    chorus: "6:6-8876 3:5-33-5 4:4-6654 1:3-11-3 2:2344-6 1:5-8531 5:2-5420 1:1-----",
  },
  "The Long Road": {
    key: 62,
    scale: DORIAN,
    beat: 0.28,
    leads: [reed, flute],
    backing: lute,
    picking: "1.5.8.5.",
    drums: "X.....x.",
    verse: "1:1-1-5--4 1:3-4-5--- 0:7-6-4-2- 0:4---2-0- 1:1-1-5--4 3:3-5-7--- 4:6-4-3-2- 1:1-------",
    chorus: "3:7--75-7- 4:8---6-4- 1:5--53-5- 0:4---2--- 3:3-5-7-9- 4:8---6-4- 5:5-4-2-0- 1:1-------",
  },
  "Mist on the Ford": {
    key: 64,
    scale: MINOR,
    beat: 0.36,
    leads: [flute, bell],
    backing: harp,
    picking: "158535",
    drums: "",
    verse: "1:5--8-7 6:6--3-- 3:5--7-5 0:4--2-- 1:3-45-8 4:6--4-6 5:5--2-0 1:1-----",
    chorus: "3:3-57-- 0:9-74-- 6:6-8--6 1:5----- 4:4-68-- 3:7-53-- 0:4-32-0 1:1-----",
  },
  "Harvest Reel": {
    key: 65,
    scale: MIXOLYDIAN,
    beat: 0.22,
    leads: [lute, flute],
    backing: harp,
    picking: "1.351.35",
    drums: "X...X.x.",
    verse: "1:5-535-8- 0:7-424-7- 1:5-535-89 4:8-6-4--- 1:5-535-8- 0:7-424-7- 4:6-543-2- 1:1---1---",
    chorus: "4:468-864- 1:358-853- 0:247-742- 5:5-7-9--- 4:8-6-468- 1:5-3-135- 0:4-2-0-2- 1:1---1---",
  },
  "The Chief's Drums": {
    key: 50,
    scale: PHRYGIAN,
    beat: 0.19,
    leads: [horn, reed],
    backing: lute,
    picking: "11511511",
    drums: "X..X..Xx",
    verse: "1:1--1--2- 1:1---5--- 2:6--4--2- 1:1------- 1:1--1--2- 1:3---5--- 0:4--2--0- 1:1-------",
    chorus: "1:8--8--7- 2:9---6--- 1:8--5--3- 0:4---7--- 6:6--8--6- 2:4---2--- 0:4-3-2-0- 1:1-------",
  },
  Ashes: {
    key: 57,
    scale: MINOR,
    beat: 0.55,
    leads: [horn, bell],
    backing: harp,
    picking: "1.5.",
    drums: "x...",
    verse: "1:5--4 6:3--1 4:4-32 5:2--- 1:3--2 6:1--3 5:2-0- 1:1---",
    chorus: "4:8--6 1:5--3 6:6--3 5:5--- 4:4--6 1:5-3- 5:2-0- 1:1---",
  },
};

export const PLAYLISTS = {
  menu: ["The Open Gate", "Candles in the Keep", "A Charter Sealed"],
  game: ["Market Day", "The Long Road", "Mist on the Ford", "Harvest Reel"],
  boss: ["The Chief's Drums"],
  fallen: ["Ashes"],
};

/**
 * A piece, bar by bar: the verse and the chorus with each lead in turn, and the verse again.
 * @param {string} title @returns {{seconds: number, notes: import("./synth.js").Note[]}[]}
 */
export function arrange(title) {
  const tune = TUNES[title];
  const [first, second] = tune.leads;
  const form = [
    [tune.verse, first],
    [tune.chorus, first],
    [tune.verse, second],
    [tune.chorus, second],
    [tune.verse, first],
  ];
  return form.flatMap(([part, lead], place) =>
    part.split(" ").map((bar) => arrangeBar(tune, bar, lead, place > 0)),
  );
}

function arrangeBar(tune, bar, lead, full) {
  const [chord, melody] = bar.split(":");
  const key = (degree) => tune.key + 12 * Math.floor((degree - 1) / 7) + tune.scale[(degree + 6) % 7];
  const inChord = (step) => key(Number(chord) + Number(step) - 1) - 12;
  const seconds = melody.length * tune.beat;
  const each = (signs, pattern, play) =>
    [...signs.matchAll(pattern)].flatMap((match) => play(match[0], match.index * tune.beat));
  const notes = [
    ...each(melody, /\d-*/g, (sign, at) => lead(key(Number(sign[0])), at, sign.length * tune.beat)),
    ...each(tune.picking, /\d/g, (step, at) => tune.backing(inChord(step), at, tune.beat, 0.45)),
    ...harp(inChord(1) - 12, 0, seconds, 0.7),
  ];
  if (full) notes.push(...strings(inChord(3), 0, seconds), ...strings(inChord(5), 0, seconds));
  notes.push(...each(tune.drums, /x/gi, (sign, at) => drum(40, at, 0.3, sign === "X" ? 0.5 : 0.25)));
  return { seconds, notes };
}
