// What happened in a phase, as entries for the log.

/** @import { Lapse, Setback } from "#protocol" */
/** @import { Event, Order, Position, Side } from "./types.js" */
import { orderName } from "./cards.js";
import { html } from "./dom.js";
import { hindrances } from "./hindrances.js";
import { battleReport, battleResult, nameOf, roundReport, roundResult } from "./ledger.js";
import { objectiveAt, siteName } from "./objectives.js";
import { glimpse } from "./position.js";
import {
  SIDES,
  capital,
  enemyOf,
  money,
  percent,
  score,
  sideOf,
  sided,
  strategyName,
  sum,
  troops,
} from "./words.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  rout: "the enemy has nothing left to fight with",
  share: "it holds the share of the points that it needs",
  points: "it holds more points",
  losses: "the points are equal, and it lost less",
};

/** @type {Record<string, string>} */
const FATES = { withdrawn: "has left the map", destroyed: "is destroyed" };

/** @type {Record<Setback, string>} */
const SETBACKS = {
  replaced: "a later order took its place",
  unreachable: "it can get no nearer",
  occupied: "a friend stands there",
  target_lost: "the target is out of sight, so it goes to where that was last seen",
  immobile: "it cannot move",
  blocked: "another unit is in the way",
  bridge_in_use: "a unit stands on the bridge",
};

/** @type {Record<Lapse, string>} */
const LAPSES = {
  replaced: SETBACKS.replaced,
  merged: "the army has merged, and follows the order of the one that it joined",
  hex_taken: "another army stands on the hex",
  out_of_reach: SETBACKS.unreachable,
  no_engineers: "the army has no engineers on land",
  cannot_fight: "fleets fight only fleets",
  barred: "an enemy bars the way for now, and fleets fight only fleets",
  retreated: "the army has retreated",
};

/** Why the game ended, if these events say. @param {Event[]} events */
export function verdict(events) {
  const aftermath = events.find((event) => "payoff" in event);
  if (aftermath) return `${battleResult(aftermath)}.`;
  const end = events.find((event) => "by" in event);
  if (!end) return undefined;
  if ("fates" in end && (end.by === "points" || end.by === "losses")) return scoring(end);
  return end.winner
    ? `${capital(end.winner)} wins: ${ENDINGS[end.by]}.`
    : "Nobody wins: the points are equal, and so are the losses.";
}

/** Why a tactical game was scored, and with what result. @param {Extract<Event, { fates: object }>} end */
function scoring({ winner, by, points, fates }) {
  const gone = SIDES.filter((side) => fates[side] in FATES).map(
    (side) => `${capital(side)}'s last fighting unit ${FATES[fates[side]]}. `,
  );
  const cause = gone.length ? `${gone.join("")}The game is scored at once. ` : "";
  if (!winner)
    return `${cause}Nobody wins: both sides have ${score(points.blue)} points, and their losses are equal too.`;
  const tally = `${score(points[winner])} to ${score(points[enemyOf(winner)])}`;
  return `${cause}${capital(winner)} wins: ${by === "points" ? `it has more points, ${tally}` : ENDINGS[by]}.`;
}

/** A campaign's battle has the events of any other. @param {Event} event */
export const unwrap = (event) => (event.event === "fought" ? event.battle : event);

/** @param {string} title @param {(Node | Node[])[]} body */
const entry = (title, ...body) => html("details", {}, html("summary", {}, title), ...body);

/**
 * The entries in the order of their events.
 * @param {Position} before
 * @param {Event[]} events
 * @param {Position} after
 * @param {Order[]} orders Those that led to the events, as far as they are known.
 */
export function chronicle(before, events, after, orders) {
  const { battle } = before;
  const entries = events.map(unwrap).flatMap((event) => {
    if (!battle) return [];
    if (event.event === "shown") {
      return entry(
        `${nameOf(battle, event.force)} is seen to prepare: ${strategyName(event.strategy)}`,
      );
    } else if (event.event === "round") {
      return entry(
        `Round ${event.number}: ${roundResult(event, battle)}`,
        roundReport(event, battle),
      );
    }
    return "tallies" in event
      ? entry(battleResult(event), battleReport(event, battle, orders))
      : [];
  });
  const lines = mapLines(before, events, after);
  if (after.turn > before.turn)
    lines.push(...hindrances(after, events).map((line) => html("li", {}, line)));
  const title = `${before.game === "campaign" ? "Day" : "Turn"} ${before.turn}`;
  if (lines.length) entries.push(entry(title, html("ul", {}, lines)));
  else if (!battle && after.turn > before.turn) entries.push(entry(`${title}: all quiet`));
  return entries;
}

/** @param {Position} before @param {Event[]} events @param {Position} after */
function mapLines(before, events, after) {
  const sightings = new Map(
    events.flatMap((event) =>
      event.event === "sighted" ? [[event.unit, glimpse({ ...event, id: event.unit })]] : [],
    ),
  );
  const name = (/** @type {number} */ id) => {
    const piece = after.land?.pieces.get(id) ?? before.land?.pieces.get(id) ?? sightings.get(id);
    return sided(piece ?? { name: "army", side: sideOf(id) });
  };
  const recruits = (/** @type {Side} */ side, /** @type {number} */ nth) => {
    const entry = before.camps[side]?.recruits[nth];
    return entry ? troops(entry) : "recruits";
  };
  const arrivals = new Set(
    events.flatMap((event) => (event.event === "arrived" ? event.unit : [])),
  );
  /** The damage that each unit did and took, for each of its targets. */
  const shots = events.filter((event) => event.event === "fired");
  const duels = Map.groupBy(shots, ({ unit, target }) => `${unit} ${target}`);

  /** @param {Event} event */
  const tell = (event) => {
    const who = "unit" in event ? name(event.unit) : "An unseen enemy";
    const where = "at" in event ? siteName(after.land, event.at) : "";
    switch (event.event) {
      case "sighted":
        return !arrivals.has(event.unit) && `${who} is sighted at ${where}.`;
      case "arrived":
        return `${who} arrives at ${where}.`;
      case "exited": {
        const side = objectiveAt(after.land, event.at)?.exit;
        return `${who} leaves by ${where}, and scores ${score(event.points)} for ${side}.`;
      }
      case "scored":
        return `${capital(event.side)} scores ${score(event.points)} for what it holds.`;
      case "abandoned":
      case "stalled": {
        const order = before.land && orderName({ ...event.order, unit: event.unit }, before.land);
        const outcome = event.event === "stalled" ? "makes no headway with" : "gives up";
        return `${who} ${outcome} “${order}”: ${SETBACKS[event.setback]}.`;
      }
      case "fired": {
        const all = duels.get(`${event.unit} ${event.target}`) ?? [];
        const overall = (/** @type {"damage" | "returned"} */ key) =>
          percent(100 * sum(all.map((shot) => shot[key])));
        return (
          all[0] === event &&
          `${who} fires on ${name(event.target)}: does ${overall("damage")}, takes ${overall("returned")}.`
        );
      }
      case "destroyed":
        return `${who} is destroyed.`;
      case "captured":
        return `${who} takes ${where}.`;
      case "bridged":
        return `${who} bridges ${where}.`;
      case "demolished":
        return `${who} blows the bridge at ${where}.`;
      case "met":
        return (
          "attacker" in event &&
          `${name(event.attacker)} attacks ${name(event.target)} at ${where}.`
        );
      case "merged":
        return `${who} hands over to ${name(event.into)}.`;
      case "lapsed":
        return `The order of ${who} comes to nothing: ${LAPSES[event.why]}.`;
      case "disbanded":
        return `${who} disbands: less than half an element is left.`;
      case "detached":
        return `${who} takes a detachment from ${name(event.from)}.`;
      case "mustered":
        return `${who} receives ${recruits(sideOf(event.unit), event.recruit)}.`;
      case "dispersed":
        return `${capital(event.side)} loses ${recruits(event.side, event.recruit)} with ${where}.`;
      case "paid": {
        const rest = event.short ? "falls short" : `has ${money(event.treasury)}`;
        return `${capital(event.side)} takes in ${money(event.income)}, pays ${money(event.upkeep)}, and ${rest}.`;
      }
      default:
        return "by" in event && verdict([event]);
    }
  };
  return events.flatMap((event) => {
    const line = tell(event);
    return line
      ? html("li", { class: "unit" in event && `of-${sideOf(event.unit)}` }, capital(line))
      : [];
  });
}
