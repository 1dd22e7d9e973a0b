// The ways that orders would take, as the server gives them.

/** @import { BoardRoute } from "#protocol" */
/** @import { Game } from "./game.js" */
/** @import { Order } from "./types.js" */

/** It asks for one at a time, the latest first, so that a moving mouse is never kept waiting. */
export class Routes {
  /** @type {Map<string, BoardRoute | undefined>} */
  #known = new Map();
  /** @type {Order[]} */
  #wanted = [];
  #isAsking = false;

  /** @param {Game} game @param {() => void} onAnswer */
  constructor(game, onAnswer) {
    this.game = game;
    this.onAnswer = onAnswer;
  }

  /** Forgets what was wanted and has not been asked for yet. */
  drop() {
    this.#wanted = [];
  }

  /** The route if it is known, and otherwise asks for it. @param {Order} order */
  of(order) {
    const key = JSON.stringify(order);
    if (!this.#known.has(key)) {
      this.#wanted.push(order);
      queueMicrotask(() => this.#ask());
    }
    return this.#known.get(key);
  }

  async #ask() {
    const order = !this.#isAsking && this.#wanted.pop();
    if (!order) return;
    this.#isAsking = true;
    // An order with no route is drawn as a straight arrow.
    this.#known.set(JSON.stringify(order), await this.game.route(order).catch(() => undefined));
    this.#isAsking = false;
    this.onAnswer();
  }
}
