// A contest's modifiers, one by one: before the round, and in its report.

/** @import { Aftermath, Battle, Modifier, Order, Round, Side } from "./types.js" */
import { html } from "./dom.js";
import { SIDES, capital, causeName, percent, short, signed, strategyName, sum } from "./words.js";

/** @typedef {{ name: string, side: Side, modifiers: Modifier[], roll?: number }} Party */

/** @param {Modifier[]} modifiers */
export const total = (modifiers) => sum(modifiers.map(({ value }) => value));

/** @param {Party} party */
const leadOf = ({ modifiers, roll = 0 }) => total(modifiers) - roll;

/** Two skills side by side, with a row for each cause. @param {Party[]} parties */
export function ledger(parties) {
  const causes = new Set(
    parties.flatMap(({ modifiers }) => modifiers.map(({ cause }) => causeName(cause))),
  );
  /** @type {(label: string, cell: (party: Party) => string | number | undefined) => HTMLElement} */
  const row = (label, cell) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      parties.map((party) => html("td", {}, cell(party))),
    );
  const term = (/** @type {string} */ label) =>
    row(label, ({ modifiers }) => {
      const own = modifiers.filter(({ cause }) => causeName(cause) === label);
      return own.length ? signed(total(own)) : "";
    });
  const names = parties.map(({ name, side }) =>
    html("th", { scope: "col", class: `of-${side}` }, name),
  );
  return html(
    "table",
    { class: "ledger" },
    html("thead", {}, html("tr", {}, html("td"), names)),
    html("tbody", {}, [...causes].map(term)),
    html(
      "tfoot",
      {},
      row("Skill", ({ modifiers }) => total(modifiers)),
      parties[0].roll !== undefined && [
        row("Roll (low is good)", ({ roll }) => roll),
        row("Skill less roll", leadOf),
      ],
    ),
  );
}

/** @param {Battle} battle @param {number} force */
export const nameOf = (battle, force) => battle.force[force]?.name ?? "An ally";

/** @param {Round} round @param {Battle} battle */
export function roundResult({ contests }, battle) {
  const results = contests.map(({ forces, margin }) =>
    margin
      ? `${nameOf(battle, margin > 0 ? forces.blue : forces.red)} wins by ${Math.abs(margin)}`
      : "A tie",
  );
  return results.join("; ") || "Nobody fights";
}

/** @type {Record<string, string>} */
const FATES = {
  confused: ", and stays confused",
  rallied: ", and rallies",
  reorganized: ", and reorganizes",
  left: ", and leaves the field",
  destroyed: ", and is destroyed",
  broken: ", and breaks: too little is left to reorganize",
};

/** @param {Round} round @param {Battle} battle */
export function roundReport(round, battle) {
  const lines = round.commands.map(({ force, strategy }, nth) => {
    const { taken, fate, broken } = round.tallies[nth];
    const end =
      typeof fate === "string"
        ? (FATES[broken ? "broken" : fate] ?? "")
        : `, and joins ${nameOf(battle, fate.merged_into)}`;
    return html(
      "li",
      {},
      `${nameOf(battle, force)}: ${strategyName(strategy)}. Takes ${percent(taken)}${end}.`,
    );
  });
  const ledgers = round.contests.flatMap(({ forces, modifiers, strategies, margin }) => {
    const parties = SIDES.map((side) => ({
      name: nameOf(battle, forces[side]),
      side,
      modifiers: modifiers[side],
      roll: round.commands.find(({ force }) => force === forces[side])?.roll,
    }));
    const rolled = leadOf(parties[0]) - leadOf(parties[1]);
    const { name, side } = parties[rolled > 0 ? 0 : 1];
    const change = `${name} leads by ${Math.abs(rolled)}, which ${strategyName(strategies[side]).toLowerCase()} makes a margin of ${Math.abs(margin)}.`;
    return [ledger(parties), ...(rolled === margin ? [] : [html("p", { class: "hint" }, change)])];
  });
  return [html("ul", {}, lines), ...ledgers];
}

/** @type {Record<string, string>} */
const ENDINGS = {
  destruction: "the enemy is destroyed",
  retreat: "the enemy has retreated",
  absence: "no enemy has come",
  empty_field: "neither side has a force left on it",
  parley: "every force has agreed to parley",
  last_round: "both sides still stand after the last round",
  called_off: "the battle was called off",
};

/** @param {Aftermath} aftermath */
export function battleResult({ victor, ending, pursuit }) {
  const sequel = pursuit === "pursue" ? ", and pursues" : "";
  const why = ending ? `: ${ENDINGS[ending]}` : "";
  return `${capital(victor ?? "nobody")} holds the field${sequel}${why}`;
}

/** Brings a battle's forces to where pursuit and recovery leave them. @param {Battle} battle @param {Aftermath} aftermath */
export function settle(battle, { tallies }) {
  battle.over = true;
  for (const { force, casualties, troop_strength: survivors } of tallies) {
    Object.assign(battle.force[force] ?? {}, { casualties, survivors });
  }
}

/** @param {Aftermath} aftermath @param {Battle} battle @param {Order[]} orders */
export function battleReport({ tallies, pursuit }, battle, orders) {
  const wish = orders.find((order) => "pursuit" in order)?.pursuit;
  const lines = tallies.map(({ force, casualties, troop_strength }) => {
    const left = `strength ${short(troop_strength)} is left`;
    return `${nameOf(battle, force)} ends with ${percent(casualties)} casualties after pursuit and recovery; ${left}.`;
  });
  if (wish && pursuit && wish !== pursuit)
    lines.unshift(`The Leadership roll failed, so the troops did not obey the order to ${wish}.`);
  return html(
    "ul",
    {},
    lines.map((line) => html("li", {}, line)),
  );
}
