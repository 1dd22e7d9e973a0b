// A person's seat at one of the server's games.

/** @import { Status, ViewResult } from "#protocol" */
/** @import { Call, Launch, Opponent, Order, SaveFile, Side } from "./types.js" */
import { SIDES, enemyOf } from "./words.js";

/** The milliseconds after which an agent that searches must answer. */
const PATIENCE = 5000;

export const freshSeed = () => Math.floor(Math.random() * 1e9);

export class Game {
  /** @param {Call} call @param {Status} status @param {Side} side @param {number} agentSeed */
  constructor(call, status, side, agentSeed) {
    this.call = call;
    this.status = status;
    this.side = side;
    /** The opponent's next seed. It has nothing to do with the map's or the dice's. */
    this.agentSeed = agentSeed;
  }

  /** @param {Call} call @param {Launch} launch */
  static async start(call, { game, scenario, text, seed, side, agentSeed }) {
    return new Game(call, await call("new_game", { game, scenario, text, seed }), side, agentSeed);
  }

  /** A game that another front end saved has no seat. @param {Call} call @param {SaveFile} file */
  static async load(call, { seat, ...saved }) {
    const status = await call("load", { saved });
    const side = SIDES.find((side) => side === seat?.side) ?? status.awaits[0] ?? "blue";
    const agentSeed =
      seat && Number.isSafeInteger(seat.agentSeed) ? Math.abs(seat.agentSeed) : freshSeed();
    return new Game(call, status, side, agentSeed);
  }

  get #seat() {
    return { id: this.status.id, side: this.side };
  }

  get isMyTurn() {
    return this.status.awaits.includes(this.side);
  }

  look() {
    return this.call("view", this.#seat);
  }

  /** @param {Order[]} orders Those chosen so far. */
  legal(orders) {
    return this.call("legal", { ...this.#seat, orders });
  }

  /** @param {Order} order */
  route(order) {
    return this.call("route", { ...this.#seat, order });
  }

  /** The strongest agent's orders, from what this side knows. @param {ViewResult} seen */
  advice({ view, turn }) {
    return this.call("decide", {
      view,
      agent: "expert",
      seed: turn,
      explain: true,
      time_ms: PATIENCE,
    });
  }

  /** @param {Order[]} orders */
  async send(orders) {
    this.status = await this.call("submit", { ...this.#seat, orders });
  }

  /** Lets the opponent play until the person is awaited, or the game is over. @param {Opponent} opponent */
  async answer({ agent }) {
    const seat = { id: this.status.id, side: enemyOf(this.side) };
    while (!this.isMyTurn && !this.status.outcome) {
      const { view } = await this.call("view", seat);
      const { orders } = await this.call("decide", {
        view,
        agent,
        seed: this.agentSeed,
        time_ms: PATIENCE,
      });
      this.status = await this.call("submit", { ...seat, orders });
      this.agentSeed++;
    }
  }

  async save() {
    return (await this.call("save", { id: this.status.id })).saved;
  }

  close() {
    return this.call("close", { id: this.status.id });
  }
}
