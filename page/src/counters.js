// Counters and flags. Blue's are square and red's are diamonds, so colour is never the only sign.

/** @import { Arrival, ElementType, Entry, Objective, Piece, Side, UnitType } from "./types.js" */
import { svg } from "./dom.js";

/** The usual military symbols, in a box of 36 by 24. The first part is lines, and the second solid. */
const SYMBOLS = new Map([
  ["infantry", ["M-18-12L18 12M18-12L-18 12"]],
  ["cavalry", ["M18-12L-18 12"]],
  ["armor", ["M-7-6.5H7a6.5 6.5 0 0 1 0 13H-7a6.5 6.5 0 0 1 0-13z"]],
  ["artillery", ["", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"]],
  ["engineer", ["M-11 6V-5H11V6M0-5V6"]],
  ["air", ["", "M0 0C-20-17-20 17 0 0C20-17 20 17 0 0"]],
  ["naval", ["M0-9V9M-5-5H5M-10 2Q-8 9 0 9T10 2"]],
  ["supply", ["M-18 5H18"]],
  ["army", ["M-7 10V-10", "M-7-10H11L6-4.5L11 1H-7z"]],
]);

/** @param {string} name @param {UnitType[]} types @returns {string} */
export function symbolOfUnit(name, types) {
  const type = types.find((type) => type.name === name);
  if (SYMBOLS.has(name) || !type) return name;
  if (type.domain !== "land") return type.domain;
  if (type.supplier || type.engineer) return type.supplier ? "supply" : "engineer";
  return symbolOfUnit(
    type.like ?? "infantry",
    types.filter((other) => other !== type),
  );
}

/** @param {Entry} entry @param {ElementType[]} types */
export function symbolOfElement(entry, types) {
  const {
    classes = [],
    mobility,
    troop_strength,
  } = types.find(({ name }) => name === entry.type) ?? {};
  const known = ["naval", "air", "armor", "cavalry", "artillery"].find((name) =>
    classes.includes(name),
  );
  if (mobility === "water") return "naval";
  if (troop_strength === 0) return "supply";
  return known ?? (classes.includes("engineering") ? "engineer" : "infantry");
}

/** A counter with nothing on it but its symbol. @param {Side} side @param {string} symbol */
export function badge(side, symbol) {
  const [lines, solid] = SYMBOLS.get(symbol) ?? SYMBOLS.get("infantry") ?? [];
  const [body, frame, size] =
    side === "blue"
      ? [
          "M-27-31H27q4 0 4 4V27q0 4-4 4H-27q-4 0-4-4V-27q0-4 4-4z",
          "M-22-22H22V8H-22z",
          "translate(0 -7) scale(1.22)",
        ]
      : [
          "M-3-40q3-3 6 0L40-3q3 3 0 6L3 40q-3 3-6 0L-40 3q-3-3 0-6z",
          "M0-31L28-3L0 25L-28-3z",
          "translate(0 -3) scale(0.93)",
        ];
  return svg(
    "g",
    { class: `badge ${side}` },
    svg("path", { class: "shadow", d: body, transform: "translate(2 3)" }),
    svg("path", { class: "body", d: body }),
    svg("path", { class: "frame", d: frame }),
    svg(
      "g",
      { transform: size },
      svg("path", { class: "lines", d: lines }),
      svg("path", { class: "solid", d: solid }),
    ),
  );
}

/** A badge that stands in a line of text. @param {Side} side @param {string} symbol */
export const icon = (side, symbol) =>
  svg("svg", { class: "icon", viewBox: "-44 -44 88 88", "aria-hidden": true }, badge(side, symbol));

/** @param {Piece} piece */
export function counter({ side, symbol, figure, damage, isDugIn, lastSeen }) {
  const health = (52 * Math.max(100 - damage, 0)) / 100;
  return [
    isDugIn &&
      svg("path", { class: "trench", d: "M-38-24v-14h12v6h10v-6h11v6h10v-6h11v6h10v-6h12v14" }),
    badge(side, symbol),
    svg("rect", { class: "plate", x: -27, y: 13, width: 54, height: 23, rx: 4 }),
    svg("text", { class: "figure", y: 28 }, lastSeen ? "?" : figure),
    svg("rect", {
      class: `health ${damage > 50 ? "low" : ""}`,
      x: -26,
      y: 31,
      width: health,
      height: 4,
      rx: 2,
    }),
  ];
}

/** @type {Record<string, string>} */
const PENNANTS = {
  blue: "M0-14H27V10H0z",
  red: "M0-16L34-2L0 12z",
  nobody: "M0-14H30L23-2L30 10H0z",
};
const SIGNPOST = "M-4-13H26V-22L46-2L26 18V9H-4z";
/** At the foot of a flag that pays only one side. */
const TOKENS = { blue: "M-7 17H7V31H-7z", red: "M0 14L10 24L0 34L-10 24z" };

/** The most characters of an objective's name that the map shows. */
const LABEL = 20;

/** An objective: its holder, its points, whom it pays and how often, and its name. @param {Objective} objective */
export function flag({ held_by, points, per_turn, only, exit, name }) {
  const figure = `${per_turn ? "+" : ""}${points}`;
  const letters = [...(name ?? "")];
  const label = letters.length > LABEL ? `${letters.slice(0, LABEL - 1).join("")}…` : name;
  return svg(
    "g",
    { class: `flag ${exit ?? held_by} ${exit ? "exit" : ""}`, transform: "translate(-36 -36)" },
    svg("path", { class: "pole", d: "M0-16V30" }),
    svg("path", { class: "cloth", d: exit ? SIGNPOST : PENNANTS[held_by] }),
    svg(
      "text",
      { x: 13, y: 4, textLength: figure.length > 2 && 24, lengthAdjust: "spacingAndGlyphs" },
      figure,
    ),
    only && !exit && svg("path", { class: `only ${only}`, d: TOKENS[only] }),
    label && svg("text", { class: "name", x: 36, y: 88 }, label),
  );
}

/**
 * Where units are due: how many, and the turn of the first.
 * @param {Arrival[]} due From the soonest, all of one side.
 * @param {boolean} isTaken Whether it has to keep clear of a counter on the hex.
 */
export function entrance(due, isTaken) {
  const [{ side, arrives }] = due;
  const text = `${due.length > 1 ? `${due.length}× ` : ""}T${arrives}`;
  const [x, y] = isTaken ? [28, -36] : [0, -12];
  const width = 14 + 9.5 * text.length;
  return svg(
    "g",
    { class: `entrance ${side}`, transform: `translate(${x} ${side === "blue" ? y : y + 26})` },
    svg("rect", { x: -width / 2, y: -12, width, height: 24, rx: side === "blue" ? 2 : 12 }),
    svg("text", { y: 6 }, text),
  );
}
