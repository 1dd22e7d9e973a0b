// The page that tells a scenario's author whether it is fair.

/** @import { Child } from "./dom.js" */
/** @import { Level, Study } from "./types.js" */
import { chances, curves, lengths, percentOf, shares } from "./balance-charts.js";
import { HeatMap } from "./balance-map.js";
import { button, fill, html } from "./dom.js";
import { restore } from "./frames.js";
import { watch } from "./watch.js";
import { SIDES, capital, placeName } from "./words.js";

/** @param {string} title @param {(Child | Child[])[]} body */
const section = (title, ...body) => html("section", {}, html("h2", {}, title), ...body);

/** A flag and what follows it is set apart, to be copied. @param {string[]} lines */
const list = (lines) =>
  html(
    "ul",
    { class: "findings" },
    lines.map((line) => {
      const [words, flag] = line.split(/(?<=: )(?=--tune )/);
      return html("li", {}, words, flag && html("code", {}, flag));
    }),
  );

/** @param {string[]} titles @param {(Child | Child[])[][]} rows */
const table = (titles, rows) =>
  html(
    "table",
    {},
    html(
      "tr",
      {},
      titles.map((title) => html("th", {}, title)),
    ),
    rows.map((row) =>
      html(
        "tr",
        {},
        row.map((cell) => html("td", {}, cell)),
      ),
    ),
  );

/** @param {Study} study */
export function showBalance(study) {
  const { result, strongest, opening } = study;
  const { title } = opening.blue.display;
  const map = opening.blue.view.game === "battle" ? undefined : new HeatMap(opening);
  const details = html("div", { class: "columns" });
  const tabs = html("div", { class: "buttons tabs", role: "group", "aria-label": "Agent" });
  const choose = (/** @type {number} */ chosen) => {
    const tab = (/** @type {Level} */ { agent }, /** @type {number} */ nth) =>
      button(agent, () => choose(nth), { "aria-pressed": nth === chosen });
    fill(tabs, html("h2", {}, "The games of"), result.agents.map(tab));
    fill(details, figures(result.agents[chosen], study.turn));
    map?.show(study.heat[chosen]);
  };
  const root = html("article", { class: "study" });
  const show = () => {
    document.title = `Balance of ${title} · sandtable`;
    fill(document.body, root);
  };
  const wins = SIDES.map((side) => {
    const win = study.wins[side];
    if (!win) return html("p", { class: "hint" }, `${capital(side)} won no game.`);
    restore(win.frames);
    return button(`Watch a typical win for ${side}`, () => watch(win, show));
  });
  fill(
    root,
    html("h1", {}, `Is “${capital(title)}” fair?`),
    html("p", { class: "hint" }, result.scenario),
    html("p", { class: "verdict" }, result.verdict),
    result.warning && html("p", { class: "warning" }, result.warning),
    html(
      "div",
      { class: "columns" },
      section("What to change", list(result.advice)),
      section("Who wins", shares(result.agents), html("div", { class: "buttons" }, wins)),
      curves(result).map(([name, ...parts]) => section(name, parts)),
      section(`How it plays under ${result.agents[strongest].agent}`, list(result.observations)),
    ),
    tabs,
    map && section("Where it happens", map.root),
    details,
  );
  show();
  choose(strongest);
}

/** @param {Level} level @param {string} turn */
function figures(level, turn) {
  const units = level.units.toSorted((a, b) => b.damage_dealt - a.damage_dealt);
  const unitRows = units.map((unit) => [
    [html("span", { class: `of-${unit.side}` }, capital(unit.name)), html("code", {}, unit.key)],
    ...[unit.damage_dealt, unit.damage_taken, unit.death_rate].map(percentOf),
    `${percentOf(unit.score_if_alive)} / ${percentOf(unit.score_if_dead)}`,
  ]);
  const siteRows = level.objectives.map(({ name, at, changes_hands, held_at_end }) => [
    `${name ?? "Flag"} ${placeName(at)}`,
    ...[changes_hands, held_at_end.blue, held_at_end.red].map(percentOf),
  ]);
  const endings = Object.entries(level.endings).map(([cause, count]) => [
    capital(cause.replace("_", " ")),
    count,
    percentOf(count / level.games),
  ]);
  return [
    section(`Blue's chance of winning, by ${turn}`, chances(level, turn)),
    section(
      "When and how games end",
      lengths(level, turn),
      table(["Ended by", "Games", "Share"], endings),
    ),
    section(
      "Units",
      html("p", { class: "hint" }, "Means of a game. Damage of 100% destroys one unit."),
      table(["", "Deals", "Takes", "Dies", "Its side wins if it lives / dies"], unitRows),
    ),
    siteRows.length > 0 &&
      section("Objectives", table(["", "Changes hands", "Blue's at the end", "Red's"], siteRows)),
  ];
}
