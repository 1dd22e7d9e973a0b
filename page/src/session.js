// One game against an agent, from turn to turn.

/** @import { BattleLegal, ViewResult } from "#protocol" */
/** @import { Dial } from "./dial.js" */
/** @import { Game } from "./game.js" */
/** @import { Order, Orders, Outcome, SaveFile, Saved } from "./types.js" */
/** @import { Viewer } from "./viewer.js" */
import { Animation } from "./animation.js";
import { BattleOrders } from "./battle-orders.js";
import { chronicle, verdict } from "./chronicle.js";
import { button, fill, html } from "./dom.js";
import { Draft } from "./draft.js";
import { framesOf } from "./frames.js";
import { MapOrders } from "./map-orders.js";
import { positionOf } from "./position.js";
import { percent } from "./words.js";

/** For so many milliseconds a new turn cannot be sent, since the click may have been meant for Skip. */
const GRACE = 500;
/** How many submissions back the log of a loaded game reaches. */
const RECALLED = 12;

/**
 * What a session needs of the page.
 * @typedef {object} Host
 * @property {Viewer} viewer
 * @property {Dial} dial
 * @property {(work: () => Promise<unknown>) => void} attempt Runs work, and shows its error.
 * @property {() => void} keep Called whenever there is something new to keep.
 * @property {() => Node[]} sequels What is offered once the game is over.
 */

export class Session {
  /** @type {Orders | undefined} */
  #orders;
  /** What the main button says and does, while no orders are being given. @type {[string, () => void] | undefined} */
  #prompt;
  /** @type {Animation | undefined} */
  #animation;
  #isClosed = false;
  #isInGrace = false;
  /** Whether the result is on the screen, which is later than the game's end by its last turn. */
  #showsResult = false;
  /** Takes the hint off the screen. @type {(() => void) | undefined} */
  #dismissHint;

  /** @param {Host} host @param {Game} game @param {ViewResult} seen @param {Saved} saved */
  constructor(host, game, seen, saved) {
    this.host = host;
    this.viewer = host.viewer;
    this.game = game;
    this.seen = seen;
    this.saved = saved;
    this.draft = this.#draftOf([]);
  }

  /** @returns {SaveFile} */
  get file() {
    const { side, agentSeed } = this.game;
    const { builtIn: against, guest: model } = this.host.dial;
    return { ...this.saved, seat: { side, agentSeed, against, model, orders: this.draft.orders } };
  }

  /** @param {Order[]} orders Those that a saved game had not sent yet. */
  async open(orders) {
    this.viewer.clearLog();
    this.viewer.seat = this.game.side;
    this.viewer.field.announce("");
    this.viewer.show(positionOf([this.seen]));
    this.draft = this.#draftOf(this.game.isMyTurn ? orders : []);
    if (this.saved.submissions.length) await this.#recall();
    await (this.game.isMyTurn || this.game.status.outcome ? this.#begin() : this.#await());
  }

  /** Tells the last phases again. */
  async #recall() {
    const frames = await framesOf(this.game.call, this.saved, RECALLED);
    const seens = this.#isClosed ? [] : frames.map((frame) => frame[this.game.side]);
    for (const [nth, seen] of seens.slice(1).entries()) {
      this.viewer.report(
        chronicle(positionOf([seens[nth]]), seen.events, positionOf([seen]), seen.orders ?? []),
      );
    }
  }

  close() {
    this.#isClosed = true;
    this.#animation?.abandon();
    this.#orders?.close();
    return this.game.close();
  }

  /** @param {string} key */
  press(key) {
    const { attempt } = this.host;
    if (key === "e" || key === "ctrl+enter")
      (this.#prompt?.[1] ?? (() => attempt(() => this.#send())))();
    else if (!this.#orders) return false;
    else if (key === "u" || key === "ctrl+z") this.draft.undo();
    else if (key === "h") attempt(() => this.#hint());
    else if (key === "escape" && this.#dismissHint) this.#dismissHint();
    else return this.#orders.press(key);
    return true;
  }

  /** @param {Order[]} orders */
  #draftOf(orders) {
    return new Draft(orders, () => {
      this.#isInGrace = false;
      this.#orders?.refresh();
      this.#showActions();
      this.host.keep();
    });
  }

  /** @param {[string, () => void]} [prompt] */
  #offer(prompt) {
    this.#prompt = prompt;
    this.#showActions();
  }

  #showActions() {
    const [orders, prompt] = [this.#orders, this.#prompt];
    const idle = this.#showsResult ? "Game over" : "Waiting…";
    const isReady = Boolean(prompt ?? (orders?.isComplete() && !this.#isInGrace));
    if (this.#isClosed) return;
    // The main button stays focusable, so that the keyboard keeps its place from turn to turn.
    const main = { class: "primary", key: "E", "data-key": "main", "aria-disabled": !isReady };
    fill(
      this.viewer.actions,
      button("Undo", () => this.press("u"), { key: "U", disabled: !orders || !this.draft.canUndo }),
      button("Hint", () => this.press("h"), { key: "H", disabled: !orders }),
      button(prompt?.[0] ?? orders?.action ?? idle, () => this.press("e"), main),
    );
  }

  /** Shows the position, and lets the person order. */
  async #begin() {
    const { viewer, game, draft } = this;
    const position = positionOf([this.seen]);
    const { land, battle } = position;
    if (this.#isClosed) return;
    viewer.show(position);
    fill(viewer.banner, game.status.outcome && this.#result(game.status.outcome));
    this.#showsResult = Boolean(game.status.outcome);
    if (game.isMyTurn && battle) {
      const legal = /** @type {BattleLegal} */ (await game.legal([]));
      this.#orders = new BattleOrders(viewer, battle, legal, draft);
    } else if (game.isMyTurn && land) {
      const orders = new MapOrders(viewer, game, { ...position, land }, draft);
      this.#orders = orders;
      await orders.ask();
    }
    this.#offer();
    this.host.keep();
  }

  /** @param {Outcome} outcome */
  #result({ winner }) {
    const title = !winner ? "A draw" : winner === this.game.side ? "Victory" : "Defeat";
    return [
      html("h2", {}, title),
      html("p", {}, verdict(this.seen.events)),
      ...this.host.sequels(),
    ];
  }

  async #hint() {
    const orders = this.#orders;
    const advice = await this.game.advice(this.seen);
    if (orders !== this.#orders) return;
    const dismiss = () => {
      this.#dismissHint = undefined;
      orders?.advise(undefined);
      fill(this.viewer.banner);
    };
    const follow = () => {
      dismiss();
      this.draft.follow(advice.orders);
    };
    const prospects = `Your adviser puts your prospects at ${percent(50 + 50 * (advice.value ?? 0))}.`;
    const accept = button("Follow the advice", follow, { class: "primary" });
    this.#dismissHint = dismiss;
    orders?.advise(advice);
    const kept = this.draft.orders.length > 0 && " Your own orders stay.";
    fill(this.viewer.banner, html("p", {}, prospects, kept), accept, button("Dismiss", dismiss));
    accept.focus();
  }

  async #send() {
    const orders = this.#orders;
    if (!orders?.isComplete() || this.#isInGrace) return;
    this.#orders = undefined;
    this.#offer();
    try {
      await this.game.send(this.draft.orders);
    } catch (error) {
      this.#orders = orders;
      this.#offer();
      throw error;
    }
    this.#dismissHint?.();
    orders.close();
    this.viewer.notify();
    this.draft = this.#draftOf([]);
    await this.#await();
  }

  /** Has the opponent order, and shows what comes of it. If it fails, it can be asked again. */
  async #await() {
    this.#offer();
    try {
      this.saved = await this.game.save();
      await this.game.answer(this.host.dial.opponent);
    } catch (error) {
      this.#offer(["Try again", () => this.host.attempt(() => this.#await())]);
      throw error;
    }
    const before = positionOf([this.seen]);
    [this.seen, this.saved] = await Promise.all([this.game.look(), this.game.save()]);
    if (this.#isClosed) return;
    this.host.keep();

    const [{ events }, after] = [this.seen, positionOf([this.seen])];
    const sent = this.saved.submissions.findLast(({ side }) => side === this.game.side);
    const entries = chronicle(before, events, after, sent?.orders ?? []);
    const dwell = async () => {
      this.viewer.report(
        entries.splice(0, events.filter(({ event }) => event === "fought").length),
      );
      await new Promise((resolve) => this.#offer(["Continue", () => resolve(undefined)]));
      this.#offer(["Skip", () => animation.skip()]);
    };
    const animation = new Animation(this.viewer, { dwell });
    this.#animation = animation;
    this.#offer(["Skip", () => animation.skip()]);
    await animation.play(before, events, after);
    if (this.#isClosed) return;
    this.viewer.report(entries);
    this.#isInGrace = true;
    this.#offer();
    await this.#begin();
    const { draft } = this;
    setTimeout(() => {
      if (draft !== this.draft || !this.#isInGrace) return;
      this.#isInGrace = false;
      this.#showActions();
    }, GRACE);
  }
}
