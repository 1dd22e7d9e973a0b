// Numbers and names as a person reads them.

/** @import { Entry, Modifier, Place, Side } from "./types.js" */

/** @type {Side[]} */
export const SIDES = ["blue", "red"];

/** @param {Side} side @returns {Side} */
export const enemyOf = (side) => (side === "blue" ? "red" : "blue");

/** @param {number} id Of a unit or an army. @returns {Side} */
export const sideOf = (id) => SIDES[id % 2];

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} number */
export const short = (number) => String(Number(number.toFixed(Math.abs(number) < 10 ? 1 : 0)));

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @param {number} percent */
export const percent = (percent) => `${Math.round(percent)}%`;

/** @param {number} thousands */
export const money = (thousands) => `$${Math.round(thousands).toLocaleString("en")}K`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Points, to a hundredth. @param {number} points */
export const score = (points) => String(Number(points.toFixed(2)));

/** When a unit comes. @param {number} arrives @param {number} turn The present one. */
export const dueIn = (arrives, turn) =>
  arrives > turn ? `due in turn ${arrives}` : "waiting for room";

/** @param {Place} place */
export const placeName = ([column, row]) => `[${column}, ${row}]`;

/** @param {number} attack @param {number} defense */
export const odds = (attack, defense) =>
  attack >= defense ? `${short(Math.min(attack / defense, 99))}:1` : `1:${short(defense / attack)}`;

/** A name that tells its side, since both may have an Infantry 4. @param {{ name: string, side: Side }} piece */
export const sided = ({ name, side }) =>
  name.toLowerCase().startsWith(`${side} `) ? side + name.slice(side.length) : `${side}'s ${name}`;

/** @param {Entry} entry */
export const troops = ({ count, name, type }) => `${count} ${name ?? type}`;

/** @param {string} pick Such as `all-out-attack+desperate`. */
export function strategyName(pick) {
  const [strategy, option] = pick.split("+");
  const words = strategy.replace(/(?<!all)-/g, " ");
  return capital(option ? `${option} ${words}` : words);
}

/** @type {Record<string, string>} */
const CAUSES = {
  commander: "Commander",
  given: "Other modifier",
  allies: "Allies on the field",
  repeated: "Used last round",
};

/** @param {Modifier["cause"]} cause */
export function causeName(cause) {
  if (typeof cause === "string") return CAUSES[cause] ?? capital(cause.replaceAll("_", " "));
  if ("strategy" in cause) return strategyName(cause.strategy);
  return "suited" in cause ? `Helped by ${cause.suited}` : `Better ${cause.superiority}`;
}
