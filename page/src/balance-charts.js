// The charts of a study.

/** @import { AgentShare, Level, Share, Study } from "./types.js" */
import { Chart, legend } from "./chart.js";
import { html } from "./dom.js";
import { SIDES, percent, sum } from "./words.js";

/** How many colours there are for agents. */
const COLOURS = 4;

/** @param {number | null} share */
export const percentOf = (share) => (share === null ? "–" : percent(100 * share));

/** A bar for each agent, blue from the left. @param {AgentShare[]} agents */
export const shares = (agents) => [
  ...agents.map(({ agent, blue_score, blue_interval: [low, high] }) =>
    html(
      "div",
      { class: "share" },
      html("b", {}, agent),
      html(
        "span",
        {},
        `blue ${percentOf(blue_score)}`,
        html("small", {}, ` (${Math.round(100 * low)} to ${Math.round(100 * high)})`),
      ),
      html("div", {
        style: `--share: ${100 * blue_score}%; --low: ${100 * low}%; --high: ${100 * high}%`,
      }),
    ),
  ),
  html(
    "p",
    { class: "hint" },
    `Each agent plays both sides, ${agents[0].games} times. The white line is the 95% interval.`,
  ),
];

/** @param {Level} level @param {string} turn */
export function chances({ chances }, turn) {
  const chart = new Chart(
    `as this ${turn} begins`,
    chances.map((_, nth) => [nth, String(nth + 1)]),
  );
  for (const side of SIDES) {
    chart.line(
      chances.flatMap(({ [side]: chance }, nth) => (chance === null ? [] : [[nth, chance]])),
      side,
    );
  }
  return [
    chart.root,
    legend(SIDES.map((side) => [side, `in games that ${side} goes on to win`])),
    html("p", { class: "hint" }, "The sooner the lines part, the sooner a game is decided."),
  ];
}

/** @param {Level} level @param {string} turn */
export function lengths({ lengths, games }, turn) {
  const most = Math.max(...lengths.map((ends) => sum(Object.values(ends)))) / games;
  const ticks = lengths.map((_, nth) => /** @type {[number, string]} */ ([nth, String(nth + 1)]));
  const chart = new Chart(`the last ${turn}`, ticks, Math.ceil(10 * most) / 10);
  for (const [nth, ends] of lengths.entries()) {
    let below = 0;
    for (const [kind, count] of Object.entries(ends))
      chart.bar(nth, below, (below += count / games), kind);
  }
  return [
    chart.root,
    legend([
      ["blue", "blue wins"],
      ["red", "red wins"],
      ["draws", "draws"],
    ]),
  ];
}

/**
 * Blue's share against a key's values, with a line for each agent.
 * @param {string} key @param {unknown[]} values @param {[string, Share[]][]} series
 */
function curve(key, values, series) {
  const isNumeric = values.every((value) => typeof value === "number");
  const places = values.map((value, nth) => (isNumeric ? Number(value) : nth));
  const order = [...places.keys()].sort((a, b) => places[a] - places[b]);
  const chart = new Chart(
    key,
    order.map((nth) => [places[nth], String(values[nth])]),
  );
  const kind = (/** @type {number} */ nth) => `agent-${nth % COLOURS}`;
  for (const [nth, [, points]] of series.entries()) {
    chart.line(
      order.map((at) => [places[at], points[at].blue_score]),
      kind(nth),
    );
    for (const at of order)
      chart.dot([places[at], points[at].blue_score], kind(nth), points[at].blue_interval);
  }
  return [chart.root, legend(series.map(([agent], nth) => [kind(nth), agent]))];
}

/**
 * A title and a chart for the tuned key, and for the last varied key under each value of the others.
 * @param {Study["result"]} result
 * @returns {[string, ...Element[]][]}
 */
export function curves({ tuning, variants = [] }) {
  const key = Object.keys(variants[0]?.values ?? {}).at(-1) ?? "";
  const others = (/** @type {typeof variants[0]} */ { values }) =>
    Object.entries(values)
      .flatMap(([other, value]) => (other === key ? [] : `, with ${other} = ${value}`))
      .join("");
  /** @type {[string, ...Element[]][]} */
  const all = [...Map.groupBy(variants, others)].map(([rest, group]) => [
    `Blue's share as it varies${rest}`,
    ...curve(
      key,
      group.map(({ values }) => values[key]),
      group[0].agents.map(({ agent }, nth) => [agent, group.map(({ agents }) => agents[nth])]),
    ),
  ]);
  if (tuning) {
    const { points, agent } = tuning;
    all.unshift([
      "Blue's share as it is tuned",
      ...curve(
        tuning.key,
        points.map(({ value }) => value),
        [[agent, points]],
      ),
    ]);
  }
  return all;
}
