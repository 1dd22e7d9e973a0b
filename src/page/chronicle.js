// What happened in a phase, as entries for the log.

/** @import { Event, Position, Side } from "./types.js" */
import { html } from "./dom.js";
import { battleReport, battleResult, nameOf, roundReport, roundResult } from "./ledger.js";
import { glimpse } from "./position.js";
import { capital, money, percent, placeName, sideOf, strategyName, sum, troops } from "./words.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  rout: "the enemy has nothing left to fight with",
  share: "it holds the share of the points that it needs",
  points: "it holds more points",
  losses: "the points are equal, and it lost less",
};

/** Why the game on the map ended, if these events say. @param {Event[]} events */
export function verdict(events) {
  const end = events.find((event) => "by" in event);
  if (!end) return undefined;
  return end.winner
    ? `${capital(end.winner)} wins: ${ENDINGS[end.by]}.`
    : "Points and losses are equal.";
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
 */
export function chronicle(before, events, after) {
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
    return "tallies" in event ? entry(battleResult(event), battleReport(event, battle)) : [];
  });
  const lines = mapLines(before, events, after);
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
  const name = (/** @type {number} */ id) =>
    (after.land?.pieces.get(id) ?? before.land?.pieces.get(id) ?? sightings.get(id))?.name ??
    "An army";
  const recruits = (/** @type {Side} */ side, /** @type {number} */ nth) => {
    const entry = before.camps[side]?.recruits[nth];
    return entry ? troops(entry) : "recruits";
  };
  /** The damage that each unit did and took, for each of its targets. */
  const shots = events.filter((event) => event.event === "fired");
  const duels = Map.groupBy(shots, ({ unit, target }) => `${unit} ${target}`);

  /** @param {Event} event */
  const tell = (event) => {
    const who = "unit" in event ? name(event.unit) : "An unseen enemy";
    const where = "at" in event ? placeName(event.at) : "";
    switch (event.event) {
      case "sighted":
        return `${who} is sighted at ${where}.`;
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
        return verdict([event]);
    }
  };
  return events.flatMap((event) => {
    const line = tell(event);
    return line ? html("li", { class: "unit" in event && `of-${sideOf(event.unit)}` }, line) : [];
  });
}
