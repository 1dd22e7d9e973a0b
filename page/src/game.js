// A person's seat at one of the server's games.

/** @import { Status, ViewResult } from "#protocol" */
/** @import { Call, Launch, Opponent, Order, SaveFile, Saved, Side } from "./types.js" */
import { SIDES, enemyOf } from "./words.js";

/** The milliseconds after which an agent that searches must answer. */
export const PATIENCE = 5000;

export const freshSeed = () => Math.floor(Math.random() * 1e9);

/** Whether a server that has been restarted no longer knows a thing. @param {unknown} error */
const isForgotten = (error) => /no (game \d+ is open|model called)/.test(String(error));

export class Game {
  /** It is opened again from this if the server forgets it. @type {Saved | undefined} */
  #saved;
  /** @type {Promise<void> | undefined} */
  #reopening;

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

  /**
   * Asks about the game by its number, which changes if it has to be opened again.
   * @template T
   * @param {(id: number) => Promise<T>} question
   */
  async #ask(question) {
    const { id } = this.status;
    try {
      return await question(id);
    } catch (error) {
      const saved = this.#saved;
      if (!saved || !isForgotten(error)) throw error;
      if (id === this.status.id) {
        this.#reopening ??= this.call("load", { saved })
          .then((status) => void (this.status = status))
          .finally(() => (this.#reopening = undefined));
      }
      await this.#reopening;
      return question(this.status.id);
    }
  }

  get isMyTurn() {
    return this.status.awaits.includes(this.side);
  }

  look(side = this.side) {
    return this.#ask((id) => this.call("view", { id, side }));
  }

  /** @param {Order[]} orders Those chosen so far. */
  legal(orders) {
    return this.#ask((id) => this.call("legal", { id, side: this.side, orders }));
  }

  /** @param {Order} order */
  route(order) {
    return this.#ask((id) => this.call("route", { id, side: this.side, order }));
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
  async send(orders, side = this.side) {
    this.status = await this.#ask((id) => this.call("submit", { id, side, orders }));
    const submissions = [...(this.#saved?.submissions ?? []), { side, orders }];
    this.#saved &&= { ...this.#saved, turn: null, submissions };
  }

  /** Lets the opponent play until the person is awaited, or the game is over. @param {Opponent} opponent */
  async answer(opponent) {
    const side = enemyOf(this.side);
    while (!this.isMyTurn && !this.status.outcome) {
      const { view } = await this.look(side);
      const decide = () =>
        this.call("decide", {
          view,
          agent: opponent.agent,
          seed: this.agentSeed,
          time_ms: PATIENCE,
        });
      const { orders } = await decide().catch(async (error) => {
        if (!opponent.bytes || !isForgotten(error)) throw error;
        opponent.agent = (await this.call("load_model", { bytes: opponent.bytes })).agent;
        return decide();
      });
      await this.send(orders, side);
      this.agentSeed++;
    }
  }

  async save() {
    this.#saved = (await this.#ask((id) => this.call("save", { id }))).saved;
    return this.#saved;
  }

  /** @param {Record<Side, string>} agents */
  async replay(agents) {
    return (await this.#ask((id) => this.call("replay", { id, agents }))).replay;
  }

  /** A server that has forgotten it has nothing to close. */
  async close() {
    this.#saved = undefined;
    await this.call("close", { id: this.status.id }).catch(() => {});
  }
}
