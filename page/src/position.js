// What is drawn of a game, from the view of one side or of both.

/** @import * as protocol from "#protocol" */
/** @import { Arrival, Battle, Camp, CampaignView, ElementType, Entry, Land, Piece, Position, Seen, Side, TacticalView, TerrainType, Written } from "./types.js" */
import { symbolOfElement, symbolOfUnit } from "./counters.js";
import { settle } from "./ledger.js";
import { capital, enemyOf, percent, short, sideOf } from "./words.js";

/** The fortification, in percent, from which a counter shows it. */
const DUG_IN = 25;

/** @param {Seen[]} seens @returns {Position} */
export function positionOf(seens) {
  const { view, display } = seens[0];
  /** @type {Record<string, any>} */
  const rules = view.rules ?? {};
  const elementTypes = (rules.battle ?? rules).element_type ?? [];
  const common = { game: view.game ?? "", title: display.title, elementTypes };
  if ("force" in view) {
    const battle = structuredClone(/** @type {Battle} */ (view));
    const aftermath = seens[0].events.find((event) => "payoff" in event);
    if (aftermath) settle(battle, aftermath);
    return { ...common, turn: roundOf(battle), turns: battle.rounds, battle, camps: {}, needs: {} };
  }
  const { turn, turns, blue, red, battle } = /** @type {CampaignView} */ (view);
  const camps = seens.map(({ view }) => [view.side, /** @type {CampaignView} */ (view)[view.side]]);
  return {
    ...common,
    turn,
    turns,
    land: landOf(seens, rules, elementTypes),
    battle: structuredClone(battle) ?? undefined,
    camps: view.game === "campaign" ? Object.fromEntries(camps) : {},
    needs: { blue: blue.needs_percent, red: red.needs_percent },
    ...(view.game === "tactical" && storyOf(seens)),
    hasOpportunityFire: rules.opportunity_fire,
  };
}

/** The round that is to be fought, or once it is over, the last that was. @param {Battle} battle */
export const roundOf = ({ round, over }) => Math.max(1, round - Number(over));

/**
 * What a terrain does to a unit or, by the `rules` of a campaign, to an army.
 * @param {TerrainType} terrain @param {Record<string, any>} rules
 */
function effectsOf({ name, cover, speed, conceals, enter }, rules) {
  const ground = rules.grounds?.[name];
  const going = ["road", "dirt road", "off road"].indexOf(ground?.going);
  const miles = ground && rules.speeds.foot[going] * (going === 2 ? speed : 1);
  const effects = ground
    ? [
        enter.includes("land") && `${short(miles / rules.miles_per_hex)} hexes a day on foot`,
        ground.defense_bonus > 0 && `defense bonus +${ground.defense_bonus}`,
      ]
    : [cover !== 1 && `cover ×${cover}`, speed !== 1 && `speed ×${speed}`];
  return [...effects, conceals && "conceals"].filter((effect) => effect !== false);
}

/** What a tactical scenario tells in words, and the points paid so far. @param {Seen[]} seens */
function storyOf(seens) {
  const views = seens.map(({ view }) => /** @type {TacticalView} */ (view));
  const about = (/** @type {Side} */ side) => {
    const { name, briefing, scored } = (views.find((view) => view.side === side) ?? views[0])[side];
    return { name, briefing, scored };
  };
  return { briefing: views[0].briefing, sides: { blue: about("blue"), red: about("red") } };
}

/** @param {Seen[]} seens @param {Record<string, any>} rules @param {ElementType[]} elementTypes @returns {Land} */
function landOf(seens, rules, elementTypes) {
  const { game, side, turn, layout, map, objectives } = /** @type {TacticalView} */ (seens[0].view);
  /** @type {{ terrain_type: TerrainType[], unit_type: Land["unitTypes"] }} */
  const { terrain_type, unit_type } = rules.tactical ?? rules;
  const terrainTypes = terrain_type.map((type) => ({ ...type, effects: effectsOf(type, rules) }));
  const types = { terrainTypes, unitTypes: unit_type };
  const bySymbol = Object.fromEntries(
    types.terrainTypes.map((type) => [[...type.symbol][0], type]),
  );
  const isSeen = (/** @type {string} */ row) =>
    [...row].map((mark) => seens.length > 1 || mark === ".");
  const pieces = seens.flatMap((seen) => {
    const all =
      seen.view.game === "campaign" ? armies(seen, elementTypes) : units(seen, types.unitTypes);
    return all.filter((piece) => seens.length === 1 || piece.side === seen.view.side);
  });
  return {
    ...types,
    viewer: side,
    turn,
    layout,
    terrain: [...map].map((row) => [...row].map((symbol) => bySymbol[symbol])),
    isSeen: seens[0].display.sight.map(isSeen),
    objectives: structuredClone(objectives),
    pieces: new Map(pieces.map((piece) => [piece.id, piece])),
    arrivals: game === "tactical" ? arrivals(seens[0], types.unitTypes) : [],
  };
}

/**
 * An enemy of which no more is known than a glance tells.
 * @param {{ id: number, at: protocol.Place, type?: string | null, size?: number | null }} glance
 * @param {Land["unitTypes"]} types
 * @returns {Piece}
 */
export function glimpse({ id, at, type, size }, types = []) {
  const side = sideOf(id);
  return {
    id,
    side,
    at,
    name: `${capital(type ?? `${side} army`)} ${(id >> 1) + 1}`,
    symbol: type ? symbolOfUnit(type, types) : "army",
    figure: size ? `~${compact(size)}` : "",
    damage: 0,
    isDugIn: false,
    facts: size ? [["Troop strength", `about ${short(size)}`]] : [],
  };
}

/** @param {number} number */
const compact = (number) => (number < 1000 ? short(number) : `${short(number / 1000)}k`);

/** @param {Seen} seen @param {Land["unitTypes"]} types @returns {Piece[]} */
function units(seen, types) {
  const { blue, red } = /** @type {TacticalView} */ (seen.view);
  return [...blue.units, ...red.units].map((unit) => pieceOf(unit, seen, types));
}

/** @param {Seen} seen @param {Land["unitTypes"]} types @returns {Arrival[]} */
function arrivals(seen, types) {
  const { blue, red } = /** @type {TacticalView} */ (seen.view);
  return [blue, red]
    .flatMap((force) => force.arrivals ?? [])
    .map((unit) => ({ ...pieceOf(unit, seen, types), arrives: unit.arrives ?? 1 }))
    .sort((a, b) => a.arrives - b.arrives);
}

/** @param {Written<protocol.Unit>} unit @param {Seen} seen @param {Land["unitTypes"]} types @returns {Piece} */
function pieceOf(unit, { view, display }, types) {
  const { uses_supply } = /** @type {TacticalView} */ (view);
  const piece = glimpse(unit, types);
  /** @type {Piece["facts"]} */
  const facts = [
    ["Firepower", short(unit.firepower)],
    ["Speed", short(unit.speed)],
    ["Range", String(unit.range)],
    ["Damage", percent(unit.damage)],
    ["Fatigue", percent(unit.fatigue)],
    ["Dug in", percent(unit.fortification)],
    ["Sight", String(unit.sight)],
    ["Supply", uses_supply ? percent(unit.supply) : "always"],
  ];
  return {
    ...piece,
    name: display.names[unit.id] ?? piece.name,
    type: unit.type,
    figure: compact(unit.firepower * (1 - unit.damage / 100)),
    damage: unit.damage,
    isDugIn: unit.fortification >= DUG_IN,
    lastSeen: unit.in_sight === false ? unit.last_seen : undefined,
    task: unit.order,
    facts,
  };
}

/** @param {Seen} seen @param {ElementType[]} types @returns {Piece[]} */
function armies({ view, display }, types) {
  const sides = /** @type {CampaignView} */ (view);
  const camp = /** @type {Camp} */ (sides[view.side]);
  const enemy = /** @type {Written<protocol.Intelligence>} */ (sides[enemyOf(view.side)]);
  const own = camp.armies.map(({ id, at, commander, elements, order, troop_strength, speed }) => {
    const { strategy, leadership } = camp.commanders[id >> 1];
    const fighting = display.fleets?.[id] ?? troop_strength;
    /** @type {Piece["facts"]} */
    const cargo =
      fighting < troop_strength ? [["Aboard as cargo", short(troop_strength - fighting)]] : [];
    /** @type {Piece["facts"]} */
    const facts = [
      ["Troop strength", short(fighting)],
      ...cargo,
      ["Speed", short(speed)],
      ["Strategy", String(strategy)],
      ["Leadership", String(leadership)],
    ];
    const known = {
      name: commander,
      figure: compact(fighting),
      task: order,
      facts,
      elements,
    };
    return { ...glimpse({ id, at }), ...known, symbol: symbolOfArmy(elements, types) };
  });
  const foes = enemy.armies.map((army) => {
    const fought = enemy.fought.find(({ id }) => id === army.id);
    const known = fought && { ...fought, symbol: symbolOfArmy(fought.elements, types) };
    const name = sides.battle?.force[sides.battle.armies.indexOf(army.id)]?.name;
    return {
      ...glimpse(army),
      ...known,
      ...(name && { name }),
      lastSeen: army.in_sight ? undefined : army.last_seen,
    };
  });
  return [...own, ...foes];
}

/** That of its ships, or else of its most numerous troops. @param {Entry[]} elements @param {ElementType[]} types */
function symbolOfArmy(elements, types) {
  const symbols = elements
    .toSorted((a, b) => b.count - a.count)
    .map((entry) => symbolOfElement(entry, types));
  return symbols.includes("naval")
    ? "naval"
    : (symbols.find((symbol) => symbol !== "supply") ?? "supply");
}
