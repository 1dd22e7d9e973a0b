// What a scenario tells its players: its briefings, its objectives, and who is due when and where.

/** @import { Land, Place, Position } from "./types.js" */
import { icon } from "./counters.js";
import { fill, html } from "./dom.js";
import { isOrdinary, siteName, terms } from "./objectives.js";
import { SIDES, capital, dueIn, placeName } from "./words.js";

const OPPORTUNITY_FIRE =
  "Opportunity fire: a defending unit that nobody attacks fires on the enemy in range " +
  "against which its odds are best. It does not dig in while it fires.";

export class Briefing {
  #story = html("div", { class: "story", tabindex: 0, role: "group", "aria-label": "Briefing" });
  #objectives = html("ul", { class: "roster" });
  #arrivals = html("ul", { class: "roster" });
  #sections = {
    story: section("Briefing", this.#story),
    objectives: section("Objectives", this.#objectives),
    arrivals: section("Still to come", this.#arrivals),
  };
  /** What goes above the orders, and what goes below them. */
  above = this.#sections.story;
  below = [this.#sections.arrivals, this.#sections.objectives];
  /** The briefing opens for a game's first turn and shuts after it, and is otherwise left alone. */
  #occasion = "";

  /** @param {(place: Place) => void} point Shows a hex. */
  constructor(point) {
    this.point = point;
    this.#sections.arrivals.open = true;
  }

  /** @param {Position} position */
  show(position) {
    const { land, title, turn } = position;
    const { story, objectives, arrivals } = this.#sections;
    const isTelling = land?.objectives.some((each) => each.name || !isOrdinary(each));
    fill(this.#story, paragraphs(position));
    fill(this.#objectives, land && isTelling ? this.#sites(land) : []);
    fill(this.#arrivals, land ? this.#timetable(land, turn) : []);
    story.hidden = !this.#story.hasChildNodes();
    objectives.hidden = !this.#objectives.hasChildNodes();
    arrivals.hidden = !this.#arrivals.hasChildNodes();
    const occasion = `${title} ${turn === 1}`;
    if (occasion !== this.#occasion) story.open = turn === 1;
    this.#occasion = occasion;
  }

  /** @param {Land} land */
  #sites(land) {
    return land.objectives.map((objective) =>
      this.#line(
        objective.at,
        html("span", {}, siteName(land, objective.at)),
        html("small", {}, terms(objective)),
      ),
    );
  }

  /** @param {Land} land @param {number} turn */
  #timetable(land, turn) {
    return land.arrivals.map(({ side, symbol, name, at, arrives }) =>
      this.#line(
        at,
        icon(side, symbol),
        html("span", {}, name, html("span", { class: "unseen" }, ` (${side})`)),
        html("small", {}, `${dueIn(arrives, turn)} at ${placeName(at)}`),
      ),
    );
  }

  /** @param {Place} place @param {Node[]} parts */
  #line(place, ...parts) {
    return html(
      "li",
      {},
      html("button", { type: "button", click: () => this.point(place) }, parts),
    );
  }
}

/** @param {string} title @param {Node} body */
const section = (title, body) =>
  html(
    "details",
    { class: "briefing", hidden: true },
    html("summary", {}, html("h2", {}, title)),
    body,
  );

/** @param {Position} position */
function paragraphs({ briefing, sides, hasOpportunityFire }) {
  const orders = SIDES.flatMap((side) => {
    const { name, briefing } = sides?.[side] ?? {};
    if (!briefing) return [];
    return html(
      "p",
      {},
      html("b", { class: `of-${side}` }, `${name ?? capital(side)}: `),
      briefing,
    );
  });
  return [
    briefing && html("p", {}, briefing),
    ...orders,
    hasOpportunityFire && html("p", { class: "hint" }, OPPORTUNITY_FIRE),
  ];
}
