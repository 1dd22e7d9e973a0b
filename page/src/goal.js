// How to win the game that is on the table, in a sentence or two.

/** @import { Position, Side } from "./types.js" */
import { isOrdinary } from "./objectives.js";
import { capital, enemyOf } from "./words.js";

/** @param {Position} position @param {Side} side */
export function goalOf({ game, turns, land, battle, needs }, side) {
  const enemy = enemyOf(side);
  if (battle) {
    const limit = `within ${battle.rounds} rounds`;
    return `To win as ${side}, hold the field: destroy ${enemy}'s forces or drive them off, ${limit}.`;
  }
  const objectives = land?.objectives ?? [];
  const end = `${game === "campaign" ? "day" : "turn"} ${turns}`;
  const rout = `or destroy all of ${enemy}'s ${game === "campaign" ? "armies" : "fighting units"}`;
  if (!objectives.length)
    return `To win as ${side}, lose less of your force than ${enemy} by the end of ${end}, ${rout}.`;
  const lead = objectives.every(isOrdinary) ? "hold flags worth more" : "score more points";
  const share = (/** @type {Side} */ who) =>
    needs[who] && `${capital(who)} wins at once with ${needs[who]}% of the flags' points.`;
  return [
    `To win as ${side}, ${lead} than ${enemy} ${lead.startsWith("hold") ? "does at" : "by"} the end of ${end}, ${rout}.`,
    objectives.some(({ exit }) => !exit) && "Step on a flag to take it.",
    objectives.some(({ exit }) => exit === side) && "Units score by leaving at your signposts.",
    share(side),
    share(enemy),
  ]
    .filter(Boolean)
    .join(" ");
}
