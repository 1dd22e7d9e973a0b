// Where hexes are drawn. The unit of length is a fiftieth of a hex's side.

/** @import { Place } from "./types.js" */
/** @typedef {[number, number]} Point */

export const SIDE = 50;
const WIDTH = Math.sqrt(3) * SIDE;

/** @param {Place} a @param {Place | undefined} b */
export const isSame = (a, b) => a[0] === b?.[0] && a[1] === b[1];

export class Hexes {
  /** @param {string} layout @param {number} columns @param {number} rows */
  constructor(layout, columns, rows) {
    this.isFlat = layout.endsWith("q");
    this.shifted = layout.startsWith("odd") ? 1 : 0;
    this.columns = columns;
    this.rows = rows;
    /** From a hex's middle. The side from the nth corner to the next faces its nth neighbour. */
    this.corners = [0, 1, 2, 3, 4, 5].map((nth) => this.#toward(nth - 0.5, SIDE));
    this.outline = `M${this.corners.map((corner) => corner.map((n) => n.toFixed(1))).join("L")}Z`;
  }

  /** @param {number} direction In sixths of a turn. @param {number} length @returns {Point} */
  #toward(direction, length) {
    const angle = (direction * Math.PI) / 3;
    return this.#orient([length * Math.cos(angle), length * Math.sin(angle)]);
  }

  /** Swaps a pair if columns are shifted, so that it can be treated as if rows were. */
  #orient(/** @type {Point} */ [a, b]) {
    return /** @type {Point} */ (this.isFlat ? [b, a] : [a, b]);
  }

  /** @param {Place} place @returns {Point} */
  middle(place) {
    const [along, line] = this.#orient(place);
    const shift = (line & 1) === this.shifted ? 0.5 : 0;
    return this.#orient([(along + shift) * WIDTH, line * 1.5 * SIDE]);
  }

  /** The hex that holds a point, on the map or off it. @param {Point} point @returns {Place} */
  at(point) {
    const [x, y] = this.#orient(point);
    const before = Math.floor(y / (1.5 * SIDE));
    const [a, b] = [before, before + 1].map((line) => {
      const shift = (line & 1) === this.shifted ? 0.5 : 0;
      const along = Math.round(x / WIDTH - shift) + 0;
      return { along, line, gap: Math.hypot(x - (along + shift) * WIDTH, y - line * 1.5 * SIDE) };
    });
    const { along, line } = a.gap <= b.gap ? a : b;
    return this.#orient([along, line]);
  }

  /** @param {Place} place */
  contains([column, row]) {
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows;
  }

  /** All six, on the map or off it. @param {Place} place */
  neighbours(place) {
    const [x, y] = this.middle(place);
    return this.corners.map((_, nth) => {
      const [dx, dy] = this.#toward(nth, WIDTH);
      return this.at([x + dx, y + dy]);
    });
  }

  /** The top left and the bottom right of the whole map. @returns {[Point, Point]} */
  bounds() {
    const [length, lines] = this.#orient([this.columns, this.rows]);
    return [
      this.#orient([-WIDTH / 2, -SIDE]),
      this.#orient([length * WIDTH, (1.5 * lines - 0.5) * SIDE]),
    ];
  }
}
