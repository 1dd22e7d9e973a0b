// The frame that playing and watching share: the heading, the map or the battle, and the log.

/** @import { Child } from "./dom.js" */
/** @import { Position, Side } from "./types.js" */
import { Board } from "./board.js";
import { Briefing } from "./briefing.js";
import { button, fill, html } from "./dom.js";
import { Field } from "./field.js";
import { goalOf } from "./goal.js";
import { isOrdinary, paying, worth } from "./objectives.js";
import { roundOf } from "./position.js";
import { SIDES, capital, score } from "./words.js";

export class Viewer {
  board = new Board();
  field = new Field();
  /** The side whose goal is stated, if a person plays one. @type {Side | undefined} */
  seat;
  /** The places that its owner fills. */
  menu = html("nav", { "aria-label": "Game" });
  banner = html("div", { class: "banner", role: "status" });
  panel = html("div", { class: "panel" });
  settings = html("div", { class: "panel" });
  actions = html("footer");
  #briefing = new Briefing((place) => this.board.goTo(place));
  #title = html("h1");
  #standing = html("div", { class: "standing" });
  #goal = html("p", { class: "goal" });
  #step = html("p", { class: "step" });
  #log = html("div", { class: "log" });
  #notice = html("div", { class: "notice", role: "alert" });
  #stage = html(
    "main",
    {},
    this.#goal,
    this.banner,
    this.board.root,
    this.field.root,
    this.#step,
    this.#notice,
  );
  root = html(
    "div",
    { class: "viewer" },
    html("header", {}, this.#title, this.#standing, this.menu),
    this.#stage,
    html(
      "aside",
      {},
      this.#briefing.above,
      this.panel,
      this.#briefing.below,
      html("section", { class: "reports" }, html("h2", {}, "Reports"), this.#log),
      this.settings,
    ),
    this.actions,
  );

  /** @param {Position} position */
  show(position) {
    const { title, game, turn, turns, land, battle } = position;
    const clock = { tactical: "Turn", campaign: "Day" }[game] ?? "Round";
    document.title = `${title} · sandtable`;
    fill(this.#title, capital(title));
    fill(
      this.#standing,
      html("span", { class: "clock" }, `${clock} ${Math.min(turn, turns)} of ${turns}`),
      battle &&
        html(
          "span",
          {},
          `${capital(battle.kind)}, ${battle.terrain}${land ? `, round ${roundOf(battle)}` : ""}`,
        ),
      SIDES.map((side) => standing(position, side)),
    );
    fill(this.#goal, this.seat && goalOf(position, this.seat));
    this.#briefing.show(position);
    this.root.dataset.shows = battle ? "battle" : "map";
    this.board.root.hidden = Boolean(battle);
    this.field.root.hidden = !battle;
    if (land) this.board.show(land);
    if (battle) this.field.show(battle, position.elementTypes);
    else this.field.announce("");
  }

  /** The controls may have been scrolled to, and what they set off is above them. */
  scrollToStage() {
    window.scrollTo({ top: 0 });
    this.field.root.scrollTo({ top: 0 });
  }

  /** A long briefing may stand above it. */
  showPanel() {
    this.panel.scrollIntoView({ block: "nearest" });
  }

  /** Says how far an animation has come. @param {string} text */
  tick(text) {
    fill(this.#step, text);
  }

  /** Adds to the log, where the newest come first and are open. @param {HTMLDetailsElement[]} entries */
  report(entries) {
    if (entries.length) this.#log.querySelectorAll("details").forEach((old) => (old.open = false));
    for (const entry of entries) this.#log.prepend(Object.assign(entry, { open: true }));
  }

  clearLog() {
    fill(this.#log);
  }

  /** Tells the person something until they dismiss it. With nothing, clears that. @param {Child[]} parts */
  notify(...parts) {
    fill(
      this.#notice,
      parts,
      parts.length > 0 && button("×", () => this.notify(), { "aria-label": "Dismiss" }),
    );
  }
}

/** A side's name, and the points with which it would end the game now. @param {Position} position @param {Side} side */
function standing({ land, needs, sides }, side) {
  const { name, scored } = sides?.[side] ?? {};
  const objectives = land?.objectives ?? [];
  if (!objectives.length && !name) return undefined;
  const held = paying(objectives, side);
  const income = worth(held.filter(({ per_turn }) => per_turn));
  const points = (scored ?? 0) + worth(held) - income;
  const ordinary = objectives.filter(isOrdinary);
  const share = `${worth(held.filter(isOrdinary))} of ${worth(ordinary)}`;
  const isPlain = ordinary.length === objectives.length;
  const facts = [
    objectives.length > 0 && (isPlain ? share : `${score(points)} point${points === 1 ? "" : "s"}`),
    income > 0 && `+${income} a turn`,
    needs[side] && `${isPlain ? "" : `holds ${share} and `}wins at ${needs[side]}%`,
  ];
  const title = name ? `${name} (${side})` : capital(side);
  return html("span", { class: `of-${side}` }, `${title} ${facts.filter(Boolean).join(", ")}`);
}
