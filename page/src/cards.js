// A unit or an army in the side panel, and its order in words.

/** @import { Land, Order, Piece, Task } from "./types.js" */
import { icon } from "./counters.js";
import { facts, html } from "./dom.js";
import { objectiveAt, siteName } from "./objectives.js";
import { placeName, sideOf, troops } from "./words.js";

/** @param {Piece} piece */
export const pieceCard = ({ name, type, side, symbol, lastSeen, elements, facts: rows }) =>
  html(
    "section",
    { class: "card" },
    html(
      "h3",
      {},
      icon(side, symbol),
      html("span", {}, name),
      type && !name.toLowerCase().includes(type) && html("small", {}, type),
    ),
    lastSeen && html("p", { class: "hint" }, `As it was last seen, in turn ${lastSeen}.`),
    facts(rows),
    elements && html("p", { class: "hint" }, elements.map(troops).join(", ")),
  );

/** @param {Order | Task} order @param {Land} land */
export function orderName(order, land) {
  const name = (/** @type {number} */ id) => land.pieces.get(id)?.name ?? "an enemy";
  if (!("order" in order)) return "";
  switch (order.order) {
    case "move": {
      const leaves = "unit" in order && objectiveAt(land, order.to)?.exit === sideOf(order.unit);
      return `${leaves ? "Leave by" : "Move to"} ${siteName(land, order.to)}`;
    }
    case "attack":
      return `Attack ${name(order.target)}`;
    case "demolish":
      return `Demolish ${placeName(order.at)}`;
    case "merge":
      return `Join ${name(order.into)}`;
    case "detach":
      return `${order.part === "fast" ? "Detach the fastest to" : "Land at"} ${placeName(order.to)}`;
    case "raise":
      return `Recruit at ${placeName(order.at)}`;
    case "defend":
      return "Defend";
  }
}
