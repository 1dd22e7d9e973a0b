// A battle on the screen: the two lines drawn up, and a card for each force.

/** @import { Battle, ElementType, Force, Side } from "./types.js" */
import { badge, icon, symbolOfElement } from "./counters.js";
import { facts, fill, html, svg } from "./dom.js";
import { SIDES, capital, percent, short, strategyName, sum, troops } from "./words.js";

/** The counters that the larger side is drawn with. */
const MOST_BLOCKS = 27;
const RANKS = 3;

/** The far skyline of each terrain. @type {Record<string, string>} */
const SKYLINES = {
  open: "M0 78Q130 52 300 72T620 66T1000 70",
  elevated: "M0 70L90 26L170 60L290 14L400 62L520 36L610 60L760 10L880 56L1000 30",
  forest: `M0 76${"l14-38l14 38l11-27l11 27".repeat(20)}`,
  urban: `M0 76${"v-24l16-14l16 14v10h14v-34h16v34h10v-12l14-10l14 10v26".repeat(10)}`,
  coast: "M0 74H1000",
  sea: "M0 74H1000",
  siege: `M0 76${"v-46h10v8h10v-8h10v22h14v-8h14v8h14v-8h14v8h14v24".repeat(10)}`,
};

/** @param {Force} force @param {Battle} battle */
const isOnField = (force, battle) =>
  force.arrives <= battle.round &&
  !force.left &&
  force.casualties < 100 &&
  force.merged_into == null;

/** Its best position bonus. @param {Force} force */
const groundOf = ({ position_bonus }) =>
  typeof position_bonus === "number"
    ? position_bonus
    : Math.max(0, ...Object.values(position_bonus));

export class Field {
  /** Where a person picks strategies. */
  choices = html("div", { class: "choices" });
  #scenery = svg("g");
  #lines = { blue: svg("g", { class: "line" }), red: svg("g", { class: "line" }) };
  #picture = svg(
    "svg",
    { viewBox: "0 0 1000 210", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true },
    this.#scenery,
    this.#lines.blue,
    this.#lines.red,
  );
  #headline = html("p", { class: "headline" });
  #forces = html("div", { class: "forces" });
  root = html(
    "div",
    { class: "field" },
    html("div", { class: "picture" }, this.#picture, this.#headline),
    this.#forces,
    this.choices,
  );

  /** @param {Battle} battle @param {ElementType[]} types */
  show(battle, types) {
    this.#picture.setAttribute("class", battle.terrain);
    fill(
      this.#scenery,
      svg("path", {
        class: "far",
        d: `${SKYLINES[battle.kind === "siege" ? "siege" : battle.terrain]}V210H0z`,
      }),
      svg("path", { class: "near", d: "M0 82Q250 70 500 80T1000 78V210H0z" }),
    );
    const [blue, red] = SIDES.map((side) =>
      battle.force.filter((force) => force.side === side && isOnField(force, battle)),
    );
    const strength = (/** @type {Force[]} */ forces) =>
      sum(forces.map((force) => force.troop_strength));
    const worth = Math.max(strength(blue), strength(red), 0.01) / MOST_BLOCKS;
    const front = 22 * (Math.max(0, ...blue.map(groundOf)) - Math.max(0, ...red.map(groundOf)));
    for (const [side, forces] of /** @type {const} */ ([
      ["blue", blue],
      ["red", red],
    ])) {
      this.#lines[side].style.translate = `${500 + Math.min(Math.max(front, -110), 110)}px`;
      fill(this.#lines[side], drawUp(side, forces, worth, types));
    }
    const cards = (/** @type {Side} */ side) =>
      battle.force
        .filter((force) => force.side === side)
        .map((force) => card(force, battle, types));
    fill(
      this.#forces,
      SIDES.map((side) => html("div", {}, cards(side))),
    );
  }

  /** @param {string} text */
  announce(text) {
    fill(this.#headline, text);
  }

  /** The lines close, and part again. @param {number} duration */
  clash(duration) {
    for (const side of SIDES) {
      const closed = { transform: `translateX(${side === "blue" ? 42 : -42}px)` };
      this.#lines[side].animate([{}, closed, {}], { duration, easing: "ease-in-out" });
    }
  }
}

/**
 * A counter for each `worth` of troop strength. Those that casualties have taken are faded.
 * @param {Side} side
 * @param {Force[]} forces
 * @param {number} worth
 * @param {ElementType[]} types
 */
function drawUp(side, forces, worth, types) {
  const blocks = forces.flatMap(({ elements: entries, troop_strength, casualties }) => {
    const elements = entries.filter(({ cargo }) => !cargo);
    const count = Math.max(1, Math.round(troop_strength / worth));
    const all = sum(elements.map((entry) => entry.count));
    return Array.from({ length: count }, (_, nth) => {
      let left = ((nth + 0.5) / count) * all;
      const entry = elements.find(({ count }) => (left -= count) <= 0);
      // Multiples of the golden ratio spread the gaps evenly through the ranks.
      const isLost = ((nth + 1) * 61.8) % 100 < casualties;
      return { symbol: entry ? symbolOfElement(entry, types) : "infantry", isLost };
    });
  });
  return blocks.map(({ symbol, isLost }, nth) => {
    const [file, rank] = [Math.floor(nth / RANKS), (nth + 1) % RANKS];
    const x = (side === "blue" ? -1 : 1) * (60 + 38 * file + 5 * rank);
    const transform = `translate(${x} ${108 + 38 * rank}) scale(0.45)`;
    return svg("g", { transform, opacity: isLost ? 0.16 : 1 }, badge(side, symbol));
  });
}

/** @param {Force} force @param {Battle} battle @param {ElementType[]} types */
function card(force, battle, types) {
  const { name, side, commander, casualties, elements, pick } = force;
  const count = sum(elements.map((entry) => entry.count));
  const { troop_strength, brought, survivors, merged_into } = force;
  const writtenOff =
    brought > 0 && merged_into == null ? Math.max(0, 100 - (100 * troop_strength) / brought) : 0;
  const states = [
    writtenOff >= 1 && `${percent(writtenOff)} lost for good`,
    force.arrives > battle.round &&
      !battle.over &&
      `arrives in round ${force.arrives}${force.secret ? ", unknown to the enemy" : ""}`,
    force.left && "left the field",
    casualties >= 100 && "destroyed",
    force.merged_into != null && `joined ${battle.force[force.merged_into]?.name}`,
    force.confused && "confused",
    force.besieged && "besieged",
    force.assaulting && "assaulting",
    force.logistics_lost > 0 && `${percent(force.logistics_lost)} of logistics lost`,
    pick && force.shown && `prepares: ${strategyName(pick)}`,
  ];
  const entries = elements.map((entry) =>
    html("li", {}, icon(side, symbolOfElement(entry, types)), troops(entry)),
  );
  return html(
    "section",
    {
      class: `force ${side} ${isOnField(force, battle) || survivors !== undefined ? "" : "absent"}`,
    },
    html(
      "header",
      {},
      html("h3", { class: `of-${side}` }, name, html("span", { class: "unseen" }, `, ${side}`)),
      states.map((state) => state && html("span", { class: "state" }, capital(state))),
    ),
    html("div", {
      class: "troops",
      style: `--left: ${(100 - casualties) * (1 - writtenOff / 100)}%`,
    }),
    facts([
      survivors === undefined
        ? ["Strength", short(troop_strength)]
        : ["Strength left", short(survivors)],
      ["Casualties", percent(casualties)],
      ["Strategy", commander.strategy],
      ["Position", `+${groundOf(force)}`],
      ["Defense", `+${force.defense_bonus}`],
    ]),
    html(
      "details",
      {},
      html("summary", {}, `${count} elements`),
      html("ul", { class: "elements" }, entries),
    ),
  );
}
