// Beside a finished game: how one side's prospects ran, its costliest turns, and what `expert` would have ordered.

/** @import { Board } from "./board.js" */
/** @import { Call, Commentary, Order, Position, Recording, Side } from "./types.js" */
import { orderName } from "./cards.js";
import { Chart } from "./chart.js";
import { button, fill, html } from "./dom.js";
import { PATIENCE } from "./game.js";
import { nameOf } from "./ledger.js";
import { arrow, ends } from "./marks.js";
import { positionOf } from "./position.js";
import { SIDES, capital, percent, strategyName, sum } from "./words.js";

const MOST_MARKED = 3;
/** A smaller fall in prospects is not worth a mark. */
const LEAST_COST = 0.04;

/** @implements {Commentary} */
export class Review {
  root = html("section", { class: "panel review", "aria-label": "Review" });
  /** By frame, from 0 to 1, as far as they are known. @type {number[]} */
  #prospects = [];
  /** The frames after which they fell most, from the worst. @type {number[] | undefined} */
  #costliest;
  /** By frame. @type {Map<number, Promise<Order[]>>} */
  #advice = new Map();
  #nth = 0;
  #verdict = html("div");
  #isClosed = false;

  /** @param {Call} call @param {Recording} recording @param {Side} side @param {(nth: number) => void} goTo */
  constructor(call, { frames }, side, goTo) {
    this.call = call;
    this.frames = frames;
    this.side = side;
    this.goTo = goTo;
    this.#judge().catch(() =>
      fill(this.root, html("p", { class: "hint" }, "The game cannot be judged now.")),
    );
  }

  close() {
    this.#isClosed = true;
  }

  /** Those that a side gave in a frame, if it was asked for any. @param {number} nth */
  #given(nth, side = this.side) {
    return this.frames[nth + 1]?.[side].orders;
  }

  /** Both sides' opinions are averaged, so that merely sighting an enemy is not taken for a loss. */
  async #judge() {
    for (const [nth, frame] of this.frames.entries()) {
      const opinions = [];
      for (const side of SIDES.filter((side) => this.#given(nth, side))) {
        const { value } = await this.call("decide", { view: frame[side].view, agent: "neural" });
        opinions.push((value ?? 0) * (side === this.side ? 1 : -1));
      }
      if (frame.outcome) opinions.push(frame.outcome.payoff * (this.side === "blue" ? 1 : -1));
      if (this.#isClosed) return;
      const last = this.#prospects.at(-1) ?? 0.5;
      this.#prospects.push(opinions.length ? 0.5 + sum(opinions) / opinions.length / 2 : last);
      this.#draw();
    }
    const played = [...this.frames.keys()].filter(
      (nth) => this.#given(nth) && this.#cost(nth) >= LEAST_COST,
    );
    this.#costliest = played.sort((a, b) => this.#cost(b) - this.#cost(a)).slice(0, MOST_MARKED);
    this.#draw();
  }

  /** @param {number} nth */
  #cost(nth) {
    return this.#prospects[nth] - this.#prospects[nth + 1];
  }

  /** @param {number} nth */
  #position(nth) {
    return positionOf([this.frames[nth][this.side]]);
  }

  /** @param {number} nth */
  #name(nth) {
    const { game, turn, battle, land } = this.#position(nth);
    const name = `${{ tactical: "Turn", campaign: "Day" }[game] ?? "Round"} ${turn}`;
    return battle && land ? `${name}, round ${battle.round}` : name;
  }

  #draw() {
    const prospects = this.#prospects;
    const chart = new Chart(
      "turn",
      this.frames.map(({ turn }, nth) => [nth, String(turn)]),
    );
    chart.line(
      [
        [this.#nth, 0],
        [this.#nth, 1],
      ],
      "now",
    );
    chart.line(
      prospects.map((share, nth) => [nth, share]),
      this.side,
    );
    const marks = (this.#costliest ?? []).map((nth) => {
      chart.line(
        [nth, nth + 1].map((at) => [at, prospects[at]]),
        "costly",
      );
      const [from, to] = [nth, nth + 1].map((at) => percent(100 * prospects[at]));
      return button(`${this.#name(nth)}: ${from} to ${to}`, () => this.goTo(nth), {
        "aria-pressed": nth === this.#nth,
      });
    });
    const hint = !this.#costliest
      ? "Judging the game…"
      : marks.length
        ? "The costliest turns. Luck and the enemy's play count too."
        : "No turn cost much.";
    fill(
      this.root,
      html("h2", {}, `${capital(this.side)}'s prospects`),
      chart.root,
      html("p", { class: "hint" }, hint),
      html("div", { class: "buttons" }, marks),
      this.#verdict,
    );
  }

  /** @param {number} nth @param {Board} board */
  show(nth, board) {
    this.#nth = nth;
    const ask = () => this.#compare(nth, board).catch(() => {});
    fill(this.#verdict, this.#given(nth) && button("What would expert order?", ask));
    this.#draw();
    if (this.#costliest?.includes(nth) || this.#advice.has(nth)) ask();
  }

  /** @param {number} nth @param {Board} board */
  async #compare(nth, board) {
    const { view } = this.frames[nth][this.side];
    const params = { view, agent: "expert", seed: nth, time_ms: PATIENCE };
    const asked = this.#advice.get(nth) ?? this.call("decide", params).then(({ orders }) => orders);
    this.#advice.set(nth, asked);
    fill(this.#verdict, html("p", { class: "hint" }, "Expert is thinking…"));
    const advice = await asked;
    if (nth !== this.#nth) return;
    const position = this.#position(nth);
    const given = new Map((this.#given(nth) ?? []).map((order) => describe(order, position)));
    const lines = advice.flatMap((order) => {
      const [subject, deed] = describe(order, position);
      const standing = "unit" in order && position.land?.pieces.get(order.unit);
      const own =
        given.get(subject) ??
        (standing
          ? describe({ unit: standing.id, ...(standing.task ?? { order: "defend" }) }, position)[1]
          : "nothing");
      if (own === deed) return [];
      const way = "order" in order && arrow(board, ends(board, order), `advised ${order.order}`);
      if (way) board.under.append(way);
      return html(
        "li",
        {},
        `${subject}: `,
        html("b", {}, deed),
        html("small", {}, ` (not ${own})`),
      );
    });
    const title = lines.length ? "Expert would have ordered" : "Expert would have ordered the same";
    fill(this.#verdict, html("h2", {}, title), html("ul", {}, lines));
  }
}

/** Whose an order is, and what it says. @param {Order} order @param {Position} position @returns {[string, string]} */
function describe(order, { land, battle }) {
  if ("pursuit" in order) return ["The victor", capital(order.pursuit)];
  if ("force" in order)
    return [battle ? nameOf(battle, order.force) : "", strategyName(order.strategy)];
  const piece = "unit" in order ? land?.pieces.get(order.unit) : undefined;
  return [piece?.name ?? "Recruits", land ? orderName(order, land) : ""];
}
