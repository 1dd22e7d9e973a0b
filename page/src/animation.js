// Playing a phase's events on the screen, step by step.

/** @import { Battle, Event, Land, Position, Round } from "./types.js" */
/** @import { Viewer } from "./viewer.js" */
import { unwrap } from "./chronicle.js";
import { fill } from "./dom.js";
import { isSame } from "./hexes.js";
import { battleResult, nameOf, roundResult, settle } from "./ledger.js";
import { explosion, tag, tracer } from "./marks.js";
import { glimpse } from "./position.js";
import { enemyOf, score, sideOf, strategyName } from "./words.js";

/** In milliseconds. */
const STEP = 110;
const BEAT = 650;

export class Animation {
  isSkipped = false;
  isAbandoned = false;
  #wake = () => {};

  /**
   * @param {Viewer} viewer
   * @param {{ speed?: number, dwell?: () => Promise<void> }} options `dwell` holds the end of a
   *   campaign's battle on the screen, before the map comes back.
   */
  constructor(viewer, { speed = 1, dwell } = {}) {
    this.viewer = viewer;
    this.speed = speed;
    this.dwell = dwell ?? (() => this.#wait(2 * BEAT));
  }

  skip() {
    this.isSkipped = true;
    this.#wake();
  }

  /** Stops, and leaves the screen to whoever needs it. */
  abandon() {
    this.isAbandoned = true;
    this.skip();
  }

  /**
   * Shows `position` and changes it by `events`. `next` is what they lead to.
   * @param {Position} position
   * @param {Event[]} events
   * @param {Position} next
   */
  async play(position, events, next) {
    const { land, battle } = position;
    land?.isSeen.forEach((row, y) =>
      row.forEach((_, x) => (row[x] ||= next.land?.isSeen[y][x] ?? false)),
    );
    this.viewer.show(position);
    this.viewer.scrollToStage();
    /** @type {Event[]} */
    let step = [];
    const finishStep = async () => {
      if (land && step.length) await this.#step(land, step, next);
      step = [];
    };
    for (const event of events.map(unwrap)) {
      if (this.isAbandoned) break;
      if (battle && event.event === "shown") {
        this.viewer.field.announce(
          `${nameOf(battle, event.force)} prepares: ${strategyName(event.strategy)}`,
        );
        await this.#wait(BEAT);
      } else if (battle && event.event === "round") {
        await this.#round(position, battle, event);
      } else if ("tallies" in event && event.event === "ended") {
        if (battle) settle(battle, event);
        if (battle) this.viewer.field.show(battle, position.elementTypes);
        this.viewer.field.announce(battleResult(event));
        if (land) await this.dwell();
        if (land && !this.isAbandoned) this.viewer.show({ ...position, battle: undefined });
      } else {
        if (step.length && stepOf(event) > stepOf(step[0])) await finishStep();
        step.push(event);
      }
    }
    await finishStep();
    this.viewer.tick("");
  }

  /** A pause before the next phase. */
  rest() {
    return this.#wait(2 * STEP);
  }

  /** @param {number} milliseconds @returns {Promise<void>} */
  #wait(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (this.isSkipped) resolve();
      else setTimeout(resolve, milliseconds / this.speed);
    });
  }

  /** @param {Position} position @param {Battle} battle @param {Round} round */
  async #round(position, battle, round) {
    const { field } = this.viewer;
    field.announce(round.commands.map(({ strategy }) => strategyName(strategy)).join(" · "));
    if (round.contests.length && !this.isSkipped && !isStill()) field.clash(BEAT / this.speed);
    await this.#wait(BEAT);
    if (this.isAbandoned) return;
    this.#tally(position, battle, round.tallies);
    field.announce(roundResult(round, battle));
    await this.#wait(BEAT);
  }

  /** @param {Position} position @param {Battle} battle @param {Round["tallies"]} tallies */
  #tally(position, battle, tallies) {
    for (const { force, casualties, troop_strength, position_bonuses, fate } of tallies) {
      const position_bonus = Object.fromEntries(position_bonuses);
      const now = {
        casualties,
        troop_strength,
        position_bonus,
        left: fate === "left",
        shown: false,
      };
      Object.assign(battle.force[force] ?? {}, now);
    }
    this.viewer.field.show(battle, position.elementTypes);
  }

  /** @param {Land} land @param {Event[]} events @param {Position} next */
  async #step(land, events, next) {
    if (this.isSkipped) return;
    const { board } = this.viewer;
    const marks = events.map((event) => {
      const at = (/** @type {number} */ id) => land.pieces.get(id)?.at;
      const [from, to] = ["unit" in event && at(event.unit), "target" in event && at(event.target)];
      apply(land, event, next);
      if (event.event === "exited") return tag(board, event.at, `+${score(event.points)}`, "paid");
      if (event.event === "bridged" || event.event === "demolished") board.repaint();
      if (event.event === "fired") return from && to && !isStill() && tracer(board, from, to);
      if (event.event === "met") board.goTo(event.at);
      const site = event.event === "destroyed" ? from : event.event === "met" && event.at;
      return site && explosion(board, site);
    });
    board.update();
    fill(board.over, marks);
    this.viewer.tick(stepOf(events[0]) ? `Step ${stepOf(events[0])}` : "");
    const isEventful = events.some(({ event }) =>
      ["destroyed", "met", "captured", "exited", "arrived"].includes(event),
    );
    await this.#wait(
      isEventful ? BEAT : events.some(({ event }) => event === "moved") ? 2 * STEP : STEP,
    );
    fill(board.over);
  }
}

const isStill = () => matchMedia("(prefers-reduced-motion)").matches;

/** 0 for an event that has none. @param {Event} event */
export const stepOf = (event) => ("step" in event ? (event.step ?? 0) : 0);

/** @param {Land} land @param {Event} event @param {Position} next */
function apply(land, event, next) {
  const piece = "unit" in event ? land.pieces.get(event.unit) : undefined;
  switch (event.event) {
    case "moved":
      return piece && Object.assign(piece, { at: event.to, isDugIn: false });
    case "sighted": {
      const known = piece ?? next.land?.pieces.get(event.unit);
      const glanced = known ?? glimpse({ ...event, id: event.unit }, land.unitTypes);
      const damage = piece?.damage ?? 0;
      return land.pieces.set(event.unit, { ...glanced, at: event.at, damage, lastSeen: undefined });
    }
    case "lost":
      return piece && Object.assign(piece, { lastSeen: next.turn });
    case "fired": {
      const target = land.pieces.get(event.target);
      if (target) target.damage += 100 * event.damage;
      if (piece) piece.damage += 100 * event.returned;
      return;
    }
    case "arrived": {
      const arrival = land.arrivals.find(({ id }) => id === event.unit);
      return arrival && land.pieces.set(event.unit, { ...arrival, at: event.at });
    }
    case "exited":
    case "destroyed":
    case "disbanded":
    case "merged":
      return "unit" in event && land.pieces.delete(event.unit);
    case "detached": {
      const [detached, source] = [next.land?.pieces.get(event.unit), land.pieces.get(event.from)];
      return detached && source && land.pieces.set(event.unit, { ...detached, at: source.at });
    }
    case "captured": {
      const objective = land.objectives.find(({ at }) => isSame(at, event.at));
      if (objective)
        objective.held_by = "unit" in event ? sideOf(event.unit) : enemyOf(land.viewer);
      return;
    }
    case "bridged":
    case "demolished": {
      const terrain = land.terrainTypes.find(
        ({ name }) => name === (event.event === "bridged" ? "bridge" : "water"),
      );
      if (terrain) land.terrain[event.at[1]][event.at[0]] = terrain;
    }
  }
}
