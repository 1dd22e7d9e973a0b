// The types that the page's modules share. Those of the protocol are made by `npm run build`.

import type * as protocol from "#protocol";

export type { Modifier, Order, Outcome, Place, Saved, Side, Task } from "#protocol";

/** The schema says what may be left out of a request. In what sandtable writes, little is. */
export type Written<T> = T extends object ? { [K in keyof T]-?: Written<T[K]> } : T;

export type Call = <M extends keyof protocol.Methods>(
  method: M,
  params: protocol.Methods[M]["params"],
) => Promise<protocol.Methods[M]["result"]>;

export type Event = protocol.Event;
export type Round = Extract<protocol.BattleEvent, { event: "round" }>;
export type Aftermath = Extract<protocol.BattleEvent, { event: "ended" }>;
/** Once a battle is settled, a force has the strength of its `survivors`. */
export type Force = Written<protocol.Force> & { survivors?: number };
export type Entry = Written<protocol.Entry>;
export type Camp = Written<protocol.Camp>;
export type Battle = Omit<Written<protocol.Engagement>, "armies" | "at" | "step" | "force"> & {
  force: Force[];
};
export type TacticalView = Written<protocol.TacticalView>;
export type CampaignView = Written<protocol.CampaignView>;

export interface TerrainType {
  name: string;
  symbol: string;
  speed: number;
  cover: number;
  sight: number;
  enter: string[];
  conceals: boolean;
  bridge: boolean;
  /** What it means in this game, in a few words each. */
  effects: string[];
}

export interface UnitType {
  name: string;
  like?: string;
  domain: string;
  engineer: boolean;
  supplier: boolean;
}

export interface ElementType {
  name: string;
  classes?: string[];
  mobility?: string;
  troop_strength: number;
}

/** What one side knows at one moment, and what it has seen since the last. */
export interface Seen {
  view: protocol.View;
  display: protocol.Captions;
  events: Event[];
  orders?: protocol.Order[] | null;
}

export interface Frame extends Record<protocol.Side, Seen> {
  turn: number;
  outcome?: protocol.Outcome | null;
}

/** What a viewer shows beside a recorded game. */
export interface Commentary {
  root: HTMLElement;
  /** Hears of each frame that is shown. */
  show(nth: number, board: import("./board.js").Board): void;
  close(): void;
}

/** A recorded game. */
export interface Recording {
  agents: Record<protocol.Side, string>;
  frames: Frame[];
  outcome?: protocol.Outcome | null;
  /** Why the frames stop before the record does, if they do. */
  departure?: string | null;
  /** The whole record as text. */
  story?: string;
}

/** A unit or an army, as it is drawn. */
export interface Piece {
  id: number;
  side: protocol.Side;
  at: protocol.Place;
  name: string;
  type?: string;
  symbol: string;
  /** Its firepower or troop strength, as far as that is known. */
  figure: string;
  /** In percent. */
  damage: number;
  isDugIn: boolean;
  /** The turn in which it was last seen, if it is out of sight. */
  lastSeen?: number;
  task?: protocol.Task;
  /** Labels and values for its card. */
  facts: [string, string][];
  elements?: Entry[];
}

/** A unit that is not on the map yet, on the hex where it is due. */
export interface Arrival extends Piece {
  arrives: number;
}

export type Objective = protocol.Objective & { points: number; held_by: string };

export interface Land {
  /** The side whose view it is drawn from, or the first of two. */
  viewer: protocol.Side;
  turn: number;
  layout: string;
  /** By row and column. */
  terrain: TerrainType[][];
  /** Likewise. */
  isSeen: boolean[][];
  terrainTypes: TerrainType[];
  unitTypes: UnitType[];
  objectives: Objective[];
  pieces: Map<number, Piece>;
  /** From the soonest. */
  arrivals: Arrival[];
}

/** All that is drawn of a game. */
export interface Position {
  game: string;
  title: string;
  turn: number;
  turns: number;
  land?: Land;
  battle?: Battle;
  elementTypes: ElementType[];
  camps: Partial<Record<protocol.Side, Camp>>;
  needs: Partial<Record<protocol.Side, number | null>>;
  briefing?: string | null;
  /** A side's briefing is there only if its own view is. */
  sides?: Record<protocol.Side, Pick<protocol.TacticalSide, "name" | "briefing" | "scored">>;
  hasOpportunityFire?: boolean;
}

/** Who plays the other side. With no `agent`, it is the server's own. */
export interface Opponent {
  label: string;
  agent?: string | null;
  /** A loaded model's file, in base64. */
  bytes?: string;
}

/** How a game begins. */
export interface Launch extends protocol.NewGameParams {
  id?: number | string;
  /** A server numbers its games from its `id` times this. */
  numbers?: number;
  side: protocol.Side;
  agentSeed: number;
  against?: Opponent;
}

/** The protocol's saved game, with the seat at it. */
export interface SaveFile extends protocol.Saved {
  seat?: {
    side: protocol.Side;
    agentSeed: number;
    /** A built-in opponent. */
    against?: string;
    /** The name of one that is not, such as a model's file. */
    model?: string;
    orders: protocol.Order[];
  };
}

/** What lets a person give the orders of one phase. */
export interface Orders {
  /** What the button that sends them says. */
  readonly action: string;
  /** Whether they may be sent. */
  isComplete(): boolean;
  /** Shows the draft as it now is. */
  refresh(): void;
  advise(advice: protocol.DecideResult | undefined): void;
  /** Says whether the key meant anything. */
  press(key: string): boolean;
  close(): void;
}

export interface Share {
  games: number;
  blue_score: number;
  blue_interval: [number, number];
}

export interface AgentShare extends Share {
  agent: string;
}

/** One agent's games against itself. `docs/balance.md` gives the meaning of each field. */
export interface Level extends AgentShare {
  endings: Record<string, number>;
  lengths: Record<protocol.Side | "draws", number>[];
  chances: Record<protocol.Side, number | null>[];
  units: {
    side: protocol.Side;
    name: string;
    key: string;
    damage_dealt: number;
    damage_taken: number;
    death_rate: number;
    score_if_alive: number | null;
    score_if_dead: number | null;
  }[];
  objectives: {
    at: protocol.Place;
    name: string | null;
    changes_hands: number;
    held_at_end: Record<protocol.Side, number>;
  }[];
}

export type Heat = "movement" | "fire" | "losses";
export type Spot = { at: protocol.Place } & Record<protocol.Side, Record<Heat, number>>;

/** What `balance.html` draws. */
export interface Study {
  result: {
    scenario: string;
    verdict: string;
    warning: string | null;
    observations: string[];
    advice: string[];
    agents: Level[];
    variants?: { values: Record<string, unknown>; agents: AgentShare[] }[];
    tuning: { key: string; agent: string; points: (Share & { value: number })[] } | null;
  };
  strongest: number;
  /** What the game calls a turn. */
  turn: string;
  /** By agent. */
  heat: Spot[][];
  opening: Frame;
  wins: Record<protocol.Side, Recording | null>;
}
