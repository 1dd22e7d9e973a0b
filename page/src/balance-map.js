// The map of a study, with a disc on each hex for what happens there.

/** @import { Frame, Heat, Spot } from "./types.js" */
import { Board } from "./board.js";
import { button, fill, html, svg } from "./dom.js";
import { isSame } from "./hexes.js";
import { positionOf } from "./position.js";
import { SIDES, capital } from "./words.js";

/** @type {Record<Heat, string>} */
const KINDS = {
  movement: "units enter it",
  fire: "units' worth of damage is taken there",
  losses: "units are destroyed there",
};
const RADIUS = 42;

export class HeatMap {
  #board = new Board();
  #tabs = html("div", { class: "buttons" });
  #key = html("p", { class: "hint" });
  root = html("div", { class: "heat" }, this.#tabs, this.#board.root, this.#key);
  /** @type {Heat} */
  #kind = "fire";
  /** @type {Spot[]} */
  #spots = [];

  /** @param {Frame} opening */
  constructor(opening) {
    const board = this.#board;
    this.land = positionOf([opening.blue, opening.red]).land;
    board.onPoint = () => {
      const spot = this.#spots.find(({ at }) => isSame(at, board.cursor));
      board.describe(
        spot && SIDES.map((side) => `${side} ${spot[side][this.#kind].toFixed(2)}`).join(", "),
      );
    };
  }

  /** Each side has half of a disc, whose area is the amount. @param {Spot[]} spots */
  show(spots) {
    const board = this.#board;
    const kind = this.#kind;
    this.#spots = spots;
    if (this.land && !board.land) board.show(this.land);
    const most = spots.reduce((most, { blue, red }) => Math.max(most, blue[kind], red[kind]), 0);
    const halves = (/** @type {Spot} */ spot) =>
      SIDES.map((side, nth) => {
        const radius = RADIUS * Math.sqrt(spot[side][kind] / most);
        const d = `M0 ${-radius}A${radius} ${radius} 0 0 ${nth} 0 ${radius}Z`;
        return radius > 3 && svg("path", { class: `disc ${side}`, d });
      });
    fill(
      board.over,
      spots.map((spot) => board.on(spot.at, ...halves(spot))),
    );
    const tab = (/** @type {Heat} */ other) => {
      const choose = () => {
        this.#kind = other;
        this.show(spots);
      };
      return button(capital(other), choose, { "aria-pressed": other === kind });
    };
    fill(this.#tabs, /** @type {Heat[]} */ (Object.keys(KINDS)).map(tab));
    fill(
      this.#key,
      `Blue is the left half of a disc, and red the right. The largest means that ${most.toFixed(2)} ${KINDS[kind]} in a game. The faded counters are where units start.`,
    );
  }
}
