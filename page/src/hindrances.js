// What is held up, and why, where no event says so.

/** @import { Camp, Event, Position } from "./types.js" */
import { isSame } from "./hexes.js";
import { SIDES, capital, placeName, sided, troops } from "./words.js";

/** Why recruits that are ready have not joined. @param {Camp["levies"][0]} levy @param {Position} position */
export function waitOf({ at, ready }, { turn, land }) {
  if (ready > turn) return undefined;
  return [...(land?.pieces.values() ?? [])].some((piece) => isSame(piece.at, at) && !piece.lastSeen)
    ? "waiting: the army in their town cannot take them on"
    : "waiting for a commander: move an army into their town, or merge two to free one";
}

/** A line for each, as a turn ends. @param {Position} position @param {Event[]} events Those of that turn. */
export function hindrances(position, events) {
  const pieces = [...(position.land?.pieces.values() ?? [])];
  const told = new Set(events.flatMap((event) => (event.event === "stalled" ? event.unit : [])));
  const demolitions = pieces.flatMap((piece) => {
    const { task } = piece;
    if (task?.order !== "demolish" || told.has(piece.id)) return [];
    const isOnIt = (/** @type {typeof piece} */ { at, lastSeen, symbol }) =>
      isSame(at, task.at) && !lastSeen && symbol !== "air" && symbol !== "naval";
    const other = pieces.find((each) => each !== piece && isOnIt(each));
    const deed = `cannot blow the bridge at ${placeName(task.at)}`;
    return other ? capital(`${sided(piece)} ${deed} while ${sided(other)} stands on it.`) : [];
  });
  const levies = SIDES.flatMap((side) => {
    const camp = position.camps[side];
    return (camp?.levies ?? []).flatMap((levy) => {
      const wait = waitOf(levy, position);
      const who = camp && `${capital(side)}'s ${troops(camp.recruits[levy.recruit])}`;
      return wait ? `${who} at ${placeName(levy.at)} are ${wait}.` : [];
    });
  });
  return [...demolitions, ...levies];
}
