// What objectives pay, in points and in words.

/** @import { Land, Objective, Place, Side } from "./types.js" */
import { isSame } from "./hexes.js";
import { counted, placeName, sum } from "./words.js";

/** @param {Objective} objective */
export const isOrdinary = ({ per_turn, only, exit }) => !per_turn && !only && !exit;

/** @param {Objective[]} objectives */
export const worth = (objectives) => sum(objectives.map(({ points }) => points));

/** Those that a side holds, and that pay it. @param {Objective[]} objectives @param {Side} side */
export const paying = (objectives, side) =>
  objectives.filter(({ held_by, only }) => held_by === side && (only ?? side) === side);

/** @param {Land | undefined} land @param {Place} place */
export const objectiveAt = (land, place) => land?.objectives.find(({ at }) => isSame(at, place));

/** A place, by the name of its objective if that has one. @param {Land | undefined} land @param {Place} place */
export function siteName(land, place) {
  const name = objectiveAt(land, place)?.name;
  return name ? `${name} ${placeName(place)}` : placeName(place);
}

/** @param {Objective} objective */
export function terms({ points, held_by, per_turn, only, exit }) {
  const amount = counted(points, "point");
  if (exit) return `exit for ${exit}, ${amount} a unit at full health`;
  return `${amount}${per_turn ? " a turn" : ""}${only ? ` for ${only} only` : ""}, held by ${held_by}`;
}
