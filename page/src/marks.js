// What is drawn on the map beside its counters: reach, arrows, odds and fire.

/** @import { Board } from "./board.js" */
/** @import { Order, Place, Task } from "./types.js" */
import { svg } from "./dom.js";

/** @param {Board} board @param {Place} place @param {string} kind */
export const highlight = (board, place, kind) =>
  board.on(place, svg("path", { class: kind, d: board.hexes.outline, transform: "scale(0.92)" }));

/** @param {Board} board @param {Place} place */
export const reachable = (board, place) =>
  board.on(
    place,
    svg("path", { class: "reach", d: board.hexes.outline }),
    svg("circle", { class: "dot", r: 6 }),
  );

/** A short text on a plate. @param {Board} board @param {Place} place @param {string} text @param {string} kind */
export function tag(board, place, text, kind, y = 0) {
  const width = 14 + 11 * text.length;
  const plate = svg("rect", { x: -width / 2, y: y - 14, width, height: 28, rx: 14 });
  return board.on(
    place,
    svg("g", { class: `tag ${kind}` }, plate, svg("text", { y: y + 7 }, text)),
  );
}

/** @param {Board} board @param {Place} place */
export const crosshair = (board, place) =>
  board.on(
    place,
    svg("path", {
      class: "crosshair",
      d: "M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0m-8 0h14m76 0h14M0 38v14",
    }),
  );

/**
 * An arrow through hexes, with its corners rounded.
 * @param {Board} board
 * @param {Place[]} places
 * @param {string} kind
 */
export function arrow(board, places, kind) {
  const points = places.map((place) => board.hexes.middle(place));
  if (points.length < 2) return undefined;
  const [[x, y], last] = points.slice(-2);
  const angle = Math.atan2(last[1] - y, last[0] - x);
  const short = kind.includes("attack") ? 46 : 12;
  const tip = [last[0] - short * Math.cos(angle), last[1] - short * Math.sin(angle)];
  const between = (/** @type {number} */ nth) =>
    points[nth].map((at, axis) => (at + points[nth + 1][axis]) / 2);
  const bends = points
    .slice(1, -1)
    .map((point, nth) => `L${between(nth)}Q${point} ${between(nth + 1)}`);
  const d = `M${points[0]}${bends.join("")}L${tip}`;
  const turned = `translate(${tip}) rotate(${(angle * 180) / Math.PI})`;
  return svg(
    "g",
    { class: `arrow ${kind}` },
    svg("path", { class: "casing", d }),
    svg("path", { class: "shaft", d }),
    svg("path", { class: "head", d: "M-9-13L15 0L-9 13L-4 0z", transform: turned }),
  );
}

/**
 * Where an order starts and ends, if it goes anywhere.
 * @param {Board} board
 * @param {Order | (Task & { unit: number })} order
 * @returns {Place[]}
 */
export function ends(board, order) {
  const at = (/** @type {number} */ id) => board.land?.pieces.get(id)?.at;
  if (!("unit" in order) || order.order === "defend") return [];
  const other = "target" in order ? at(order.target) : "into" in order ? at(order.into) : undefined;
  const [from, to] = [at(order.unit), "to" in order ? order.to : "at" in order ? order.at : other];
  return from && to && String(from) !== String(to) ? [from, to] : [];
}

/** @param {Board} board @param {Place} from @param {Place} to */
export function tracer(board, from, to) {
  const [start, end] = [from, to].map((place) => board.hexes.middle(place));
  const hit = end.map((at) => at + 30 * (Math.random() - 0.5));
  return svg(
    "g",
    { class: "tracer" },
    svg("path", { class: "shot", d: `M${start}L${hit}` }),
    svg("path", { class: "burst", d: BURST, transform: `translate(${hit}) scale(0.5)` }),
  );
}

const BURST = "M0-34L7-12L29-20L15 0L32 16L9 12L2 35L-7 13L-30 21L-15 0L-31-17L-8-12z";

/** @param {Board} board @param {Place} place */
export const explosion = (board, place) =>
  board.on(place, svg("path", { class: "burst big", d: BURST }));
