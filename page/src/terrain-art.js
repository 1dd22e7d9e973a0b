// How each terrain looks: a ground colour, and a drawing that tells it apart without that.

/** @import { TerrainType } from "./types.js" */
/** @typedef {{ path: Path2D, fill?: string, stroke?: string }} Stroke */
/** @typedef {{ ground: string, sketches: Stroke[][], letter?: string }} Look */

/** @type {(path: string, fill?: string, stroke?: string) => Stroke} */
const shape = (path, fill, stroke) => ({ path: new Path2D(path), fill, stroke });

/** @type {Record<string, (x: number, y: number) => Stroke[]>} */
const THINGS = {
  tree: (x, y) => [
    shape(`M${x} ${y + 6}v7`, undefined, "#54452e"),
    shape(`M${x} ${y - 15}l7 11h-3l7 12h-22l7-12h-3z`, "#4f7a48", "#34553a"),
  ],
  hill: (x, y) => [
    shape(`M${x - 20} ${y + 7}q9-20 20-20t20 20`, "#dcc591", "#8d7245"),
    shape(`M${x + 3} ${y - 8}l4 9m3-6l4 9`, undefined, "#a88c58"),
  ],
  peak: (x, y) => [
    shape(`M${x - 20} ${y + 14}l20-34l20 34z`, "#aaa39a", "#514c48"),
    shape(`M${x} ${y - 20}l20 34h-15l-7-17z`, "#77706a"),
    shape(`M${x} ${y - 19}l5.5 10l-5-2l-6 3z`, "#f3f1ea"),
  ],
  house: (x, y) => [
    shape(`M${x - 8} ${y - 2}h16v11h-16z`, "#f4ecd9", "#5d5142"),
    shape(`M${x - 10} ${y - 2}l4-8h12l4 8z`, "#8b6f5a", "#5d5142"),
  ],
  wave: (x, y) => [shape(`M${x - 12} ${y}q4-5 8 0t8 0t8 0`, undefined, "#c3e0ec")],
  tuft: (x, y) => [shape(`M${x - 3} ${y}l-2-4m5 4v-6m3 6l2-4`, undefined, "#b4b680")],
  reed: (x, y) => [shape(`M${x - 10} ${y}h20m-14 0l-3-8m7 8v-11m4 11l3-8`, undefined, "#4e7468")],
};

/**
 * @param {string} thing
 * @param {string[]} arrangements Each is the places of the thing in one sketch, as `x y x y…`.
 */
const scattered = (thing, ...arrangements) =>
  arrangements.map((places) => {
    const numbers = places.split(" ").map(Number);
    return numbers.flatMap((x, nth) => (nth % 2 ? [] : THINGS[thing](x, numbers[nth + 1])));
  });

const BASTIONS =
  "M-37-37L-14-29V-25H14V-29L37-37L29-14H25V14H29L37 37L14 29V25H-14V29L-37 37L-29 14H-25V-14H-29Z";
const OPEN = {
  ground: "#d8d9a6",
  sketches: [...scattered("tuft", "-18 -8 14 20", "16 -14"), [], []],
};
const WATER = { ground: "#82b4cf", sketches: scattered("wave", "-10 -14 12 14", "10 -12 -8 16") };

/** @type {Record<string, Look>} */
const LOOKS = {
  open: OPEN,
  road: { ...OPEN, sketches: [[]] },
  "dirt road": { ...OPEN, sketches: [[]] },
  water: WATER,
  bridge: { ...WATER, sketches: [[]] },
  forest: {
    ground: "#a5bd80",
    sketches: scattered(
      "tree",
      "2 -25 -24 -8 25 -6 0 2 -15 22 16 23",
      "-12 -22 15 -20 -26 6 1 0 26 8 -2 27",
    ),
  },
  elevated: { ground: "#cdb680", sketches: scattered("hill", "-8 -14 12 16", "8 -15 -12 15") },
  impassable: {
    ground: "#99938b",
    sketches: scattered("peak", "2 -14 -16 10 16 14", "-6 -12 17 4 -10 16"),
  },
  urban: {
    ground: "#d3c5a8",
    sketches: scattered("house", "0 -29 -25 -15 25 -15 -25 16 25 16 0 29"),
  },
  fortress: {
    ground: "#c9c4a6",
    sketches: [
      [shape(BASTIONS, "#a59f96", "#47423d"), shape("M-14-14h28v28h-28z", "#d9d3c4", "#47423d")],
    ],
  },
  marsh: { ground: "#b1c7a9", sketches: scattered("reed", "-14 -12 17 2 -6 24") },
  surf: { ...WATER, ground: "#b4d6de" },
  stream: { ground: "#b4d0c6", sketches: WATER.sketches },
  shingle: { ground: "#e3d9b8", sketches: [[]] },
  rye: { ground: "#dfcf83", sketches: scattered("reed", "-14 -12 17 2 -6 24") },
  bocage: { ground: "#bccb90", sketches: scattered("tree", "-22 -14 22 16", "20 -16 -18 18") },
  farm: { ground: "#d3c5a8", sketches: scattered("house", "-16 -8 16 -8 0 20") },
};
LOOKS.swamp = LOOKS.marsh;

/** A terrain of the user's own gets a tint and its letter. @param {TerrainType} terrain @returns {Look} */
export function lookOf(terrain) {
  if (Object.hasOwn(LOOKS, terrain.name)) return LOOKS[terrain.name];
  const [letter] = terrain.symbol;
  const hue = 15 + (((letter.codePointAt(0) ?? 0) * 37) % 130);
  const wet = terrain.enter.includes("naval") ? "#9cc7d2" : "#8f8a85";
  return {
    ground: isLand(terrain) && !terrain.bridge ? `hsl(${hue} 33% 72%)` : wet,
    sketches: [[]],
    letter,
  };
}

/** @param {TerrainType} terrain */
export const isLand = (terrain) => terrain.enter.includes("land");
