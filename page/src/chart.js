// Charts of percentages.

/** @import { Child } from "./dom.js" */
import { html, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [400, 190];
const MARGIN = { left: 40, right: 14, top: 10, bottom: 38 };
const MOST_TICKS = 9;

/** @typedef {[number, number]} Point A place on the axis, and a share from 0 to 1. */

export class Chart {
  /**
   * @param {string} title What the axis is of.
   * @param {[number, string][]} ticks Each place on it, from the lowest, and its label.
   * @param {number} top The share at the top.
   */
  constructor(title, ticks, top = 1) {
    const [first, last] = [ticks[0][0], ticks[ticks.length - 1][0]];
    const pad = (last - first || 1) / (2 * ticks.length);
    this.span = [first - pad, last + pad];
    this.top = top;
    const every = Math.ceil(ticks.length / MOST_TICKS);
    let end = -Infinity;
    const labels = ticks.flatMap(([place, label], nth) => {
      const [x, half] = [this.x(place), 3.5 * label.length + 3];
      if (nth % every || x - half < end) return [];
      end = x + half;
      return svg("text", { x, y: HEIGHT - 22 }, label);
    });
    const rules = [0, top / 2, top].flatMap((share) => [
      svg("path", { class: "rule", d: `M${MARGIN.left} ${this.y(share)}H${WIDTH - MARGIN.right}` }),
      svg(
        "text",
        { class: "scale", x: MARGIN.left - 5, y: this.y(share) + 4 },
        `${Math.round(100 * share)}%`,
      ),
    ]);
    const name = svg("text", { x: (WIDTH + MARGIN.left) / 2, y: HEIGHT - 4 }, title);
    this.root = svg(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" },
      rules,
      labels,
      name,
    );
  }

  /** @param {number} place */
  x(place) {
    const [low, high] = this.span;
    return MARGIN.left + ((WIDTH - MARGIN.left - MARGIN.right) * (place - low)) / (high - low);
  }

  /** @param {number} share */
  y(share) {
    return MARGIN.top + (HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - share / this.top);
  }

  /** @param {Point[]} points @param {string} kind */
  line(points, kind) {
    const d = points.map(
      ([place, share], nth) => `${nth ? "L" : "M"}${this.x(place)} ${this.y(share)}`,
    );
    this.root.append(svg("path", { class: `line ${kind}`, d: d.join("") }));
  }

  /** @param {Point} point @param {string} kind @param {number[]} [interval] */
  dot([place, share], kind, interval) {
    if (interval)
      this.line(
        interval.map((end) => [place, end]),
        `whisker ${kind}`,
      );
    this.root.append(svg("circle", { class: kind, cx: this.x(place), cy: this.y(share), r: 3.5 }));
  }

  /** A column one place wide. @param {number} place @param {number} from @param {number} to @param {string} kind */
  bar(place, from, to, kind) {
    const [x, y] = [this.x(place - 0.4), this.y(to)];
    const size = { width: this.x(place + 0.4) - x, height: this.y(from) - y };
    this.root.append(svg("rect", { class: kind, x, y, ...size }));
  }
}

/** @param {[string, Child][]} entries The kind of each line, and its name. */
export const legend = (entries) =>
  html(
    "ul",
    { class: "legend" },
    entries.map(([kind, name]) => html("li", {}, html("i", { class: kind }), name)),
  );
