// Choosing the opponent: a level on the dial, another built-in agent, or a model that was loaded.

/** @import { Catalog } from "#protocol" */
/** @import { Opponent } from "./types.js" */
import { fill, html } from "./dom.js";
import { capital } from "./words.js";

const TOP = 100;
/** Where `expert` stands on the slider, which goes on beyond the levels. */
const EXPERT = 130;

export class Dial {
  /** @type {Opponent} */
  opponent = { label: "normal", agent: "normal" };
  root = html("section", { class: "dial" });
  /** Those that are not built in, each with the game that it plays. @type {(Opponent & { game: string })[]} */
  #guests = [];
  #game = "";

  /** @param {Record<string, Catalog>} catalogs @param {() => void} onChange */
  constructor(catalogs, onChange) {
    this.catalogs = catalogs;
    this.onChange = onChange;
  }

  /** The opponent's name in a saved game. One that is not built in has none. */
  get builtIn() {
    return this.#guests.some((guest) => guest === this.opponent)
      ? undefined
      : (this.opponent.agent ?? undefined);
  }

  /** That of one which is not. */
  get guest() {
    return this.#guests.find((guest) => guest === this.opponent)?.label;
  }

  /** Seats the guest of this name, and says whether there is one. @param {string} label */
  seatGuest(label) {
    const guest = this.#guests.findLast((each) => each.label === label && each.game === this.#game);
    if (guest) this.#seat(guest);
    return Boolean(guest);
  }

  /** Seats a model or the server's own agent. @param {Opponent} opponent @param {string} game */
  welcome(opponent, game) {
    const guest = { ...opponent, game };
    this.#guests.push(guest);
    if (game === this.#game) this.#seat(guest);
  }

  /** Turns to a `game`, with the built-in `agent` if one is named. @param {string} game @param {string} [agent] */
  show(game, agent) {
    const { agents } = this.catalogs[game];
    const mayStay =
      game === this.#game ||
      this.#level(this.builtIn) !== undefined ||
      agents.includes(this.builtIn ?? "");
    const guest = game !== this.#game && this.#guests.findLast((guest) => guest.game === game);
    this.#game = game;
    if (agent) this.opponent = { label: agent, agent };
    else if (guest || !mayStay) this.opponent = guest || { label: "normal", agent: "normal" };
    this.#draw();
  }

  /** @param {string | undefined} agent */
  #level(agent = "") {
    const levels = Object.values(this.catalogs)[0].levels;
    if (agent.toLowerCase() === "expert") return EXPERT;
    const [, number] = /^level:\s*(\d+)$/i.exec(agent) ?? [];
    return number
      ? Number(number)
      : Object.entries(levels).find(([name]) => name === agent.toLowerCase())?.[1];
  }

  /** @param {Opponent} opponent */
  #seat(opponent) {
    this.opponent = opponent;
    this.#draw();
    this.onChange();
  }

  #draw() {
    const { agents, levels } = this.catalogs[this.#game];
    const level = this.#level(this.builtIn);
    const atLevel = (/** @type {number} */ level) =>
      level > TOP
        ? { label: "expert", agent: "expert" }
        : { label: `level ${level}`, agent: `level:${level}` };
    /** @type {Opponent[]} */
    const others = [
      ...this.#guests.filter(({ game }) => game === this.#game),
      ...agents
        .filter((agent) => this.#level(agent) === undefined)
        .map((agent) => ({ label: agent, agent })),
    ];
    if (level === undefined && !others.some(({ agent }) => agent === this.opponent.agent))
      others.unshift(this.opponent);
    const select = html(
      "select",
      { "aria-label": "Opponent", "data-key": "opponent" },
      html("option", {}, "By difficulty"),
      others.map(({ label, agent }) =>
        html("option", { selected: agent === this.opponent.agent }, label),
      ),
    );
    select.addEventListener("change", () =>
      this.#seat(others[select.selectedIndex - 1] ?? atLevel(levels.normal)),
    );

    const reading = html("output", {}, level === undefined ? "" : capital(atLevel(level).label));
    const slider = html("input", {
      type: "range",
      max: EXPERT,
      value: level ?? TOP,
      class: level === undefined && "idle",
      "aria-label": "Difficulty",
    });
    slider.addEventListener("input", () => {
      this.opponent = atLevel(slider.valueAsNumber);
      select.selectedIndex = 0;
      slider.className = "";
      fill(reading, capital(this.opponent.label));
      this.onChange();
    });
    const marks = Object.entries({ ...levels, expert: EXPERT }).map(([name, level]) =>
      html("span", { style: `--at: ${(100 * level) / EXPERT}%` }, capital(name)),
    );
    fill(
      this.root,
      html("h2", {}, "Opponent", reading),
      slider,
      html("div", { class: "marks", "aria-hidden": true }, marks),
      select,
    );
  }
}
