// Giving orders on the map: choosing a unit, and then where it goes or whom it attacks.

/** @import { ArmyOptions, DecideResult, Raising, UnitOptions } from "#protocol" */
/** @import { Choice } from "./board.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Game } from "./game.js" */
/** @import { Land, Order, Orders, Piece, Place, Position } from "./types.js" */
/** @import { Viewer } from "./viewer.js" */
import { fill } from "./dom.js";
import { isMarch } from "./draft.js";
import { isSame } from "./hexes.js";
import { mapPanel } from "./map-panel.js";
import { arrow, crosshair, ends, highlight, reachable, tag } from "./marks.js";
import { objectiveAt } from "./objectives.js";
import { Routes } from "./routes.js";
import { counted, odds } from "./words.js";

/** In a larger army, only the chosen unit's arrow follows its route. */
const MOST_ROUTES = 60;

/** @implements {Orders} */
export class MapOrders {
  /** @type {Piece | undefined} */
  selected;
  /** While a hex is being picked for an order, the order that each would give. @type {{ at: Place, order: Order }[]} */
  aims = [];
  /** @type {Order[]} */
  advice = [];
  /** @type {Map<number, UnitOptions | ArmyOptions>} */
  options = new Map();
  /** @type {Raising[]} */
  raisings = [];
  /** What a tap has pointed at, and a second would order. @type {Order | undefined} */
  pending;
  /** The last of the person's own pieces to be selected. @type {Piece | undefined} */
  #last;
  #isOpen = true;

  /** @param {Viewer} viewer @param {Game} game @param {Position & { land: Land }} position @param {Draft} draft */
  constructor(viewer, game, position, draft) {
    this.viewer = viewer;
    this.game = game;
    this.position = position;
    this.draft = draft;
    this.action = position.game === "campaign" ? "End day" : "End turn";
    this.own = [...position.land.pieces.values()].filter(({ side }) => side === game.side);
    this.routes = new Routes(game, () => (this.pending ? this.#draw() : this.#mark()));
    viewer.board.onChoose = (place, how) => this.#choose(place, how);
    viewer.board.onPoint = () => this.selected && this.#mark();
  }

  /** Asks what is legal beside the orders in the draft. */
  async ask() {
    const { orders } = this.draft;
    const legal = await this.game.legal(orders);
    if (orders !== this.draft.orders || "forces" in legal) return;
    this.options = new Map(
      ("units" in legal ? legal.units : legal.armies).map((each) => [each.unit, each]),
    );
    this.raisings = "raise" in legal ? legal.raise : [];
    this.#draw();
  }

  isComplete() {
    return true;
  }

  refresh() {
    this.#draw();
    // Only in a campaign does one order rule out another.
    if (this.position.game === "campaign") this.ask().catch(() => {});
  }

  /** @param {DecideResult | undefined} advice */
  advise(advice) {
    this.advice = advice?.orders ?? [];
    this.#mark();
  }

  /** @param {string} key */
  press(key) {
    if (key === "n" || key === "p") this.select(this.#next(key === "n"));
    else if (key === "d" && this.commanded) this.give({ unit: this.commanded.id, order: "defend" });
    else if (key === "escape") this.select(undefined);
    else return this.viewer.board.press(key);
    return true;
  }

  /** The next piece that has no order in the draft, or if all have, the next. @param {boolean} isForward */
  #next(isForward) {
    const all = isForward ? this.own : this.own.toReversed();
    const after = this.#last ? all.indexOf(this.#last) + 1 : 0;
    const queue = [...all.slice(after), ...all.slice(0, after)];
    return queue.find((piece) => !this.draft.orders.includes(this.marchOf(piece))) ?? queue[0];
  }

  /** Whether the route of the pending order falls short, once that is known. */
  get fallsShort() {
    const route = this.pending && isMarch(this.pending) && this.routes.of(this.pending);
    return route ? !route.arrives : undefined;
  }

  close() {
    const { board, panel } = this.viewer;
    this.#isOpen = false;
    this.routes.drop();
    board.onChoose = board.onPoint = () => {};
    [board.under, board.over, panel].forEach((part) => fill(part));
  }

  /** The selected piece, if it is the person's own. */
  get commanded() {
    return this.selected?.side === this.game.side ? this.selected : undefined;
  }

  /** Those that the commanded piece may attack, with the odds if the game has any. */
  get targets() {
    const targets = this.options.get(this.commanded?.id ?? -1)?.targets ?? [];
    return targets.flatMap((target) => {
      const piece = this.position.land.pieces.get(
        typeof target === "number" ? target : target.target,
      );
      const weighed = typeof target === "number" ? undefined : target;
      return piece
        ? { piece, weighed, odds: weighed ? odds(weighed.attack, weighed.defense) : "" }
        : [];
    });
  }

  /** Its order from the draft, a merger included, or else the one that stands. @param {Piece} piece @returns {Order} */
  marchOf({ id, task = { order: "defend" } }) {
    const drafted = this.draft.orders.find(
      (order) => "unit" in order && order.unit === id && order.order !== "detach",
    );
    return drafted ?? { unit: id, ...task };
  }

  /** @param {Piece | undefined} piece */
  select(piece) {
    this.selected = piece;
    this.#last = this.commanded ?? this.#last;
    this.aim([]);
    this.viewer.showPanel();
    if (piece) this.viewer.board.goTo(piece.at);
  }

  /** @param {MapOrders["aims"]} aims */
  aim(aims) {
    this.aims = aims;
    this.pending = undefined;
    this.#draw();
    this.viewer.board.map.focus({ preventScroll: true });
  }

  /** @param {Order} order */
  give(order) {
    this.draft.give(order);
    this.select(undefined);
  }

  /** Of two targets on one hex, a click takes that with the better odds. */
  #clickable() {
    const merit = (/** @type {MapOrders["targets"][0]} */ { weighed }) =>
      weighed ? weighed.attack / weighed.defense : 0;
    const ranked = this.targets.sort((a, b) => merit(a) - merit(b));
    return [...new Map(ranked.map((target) => [String(target.piece.at), target])).values()];
  }

  /** What choosing a hex would order, if anything. @param {Place} place @returns {Order | undefined} */
  #orderFor(place, isMove = false) {
    const unit = this.commanded?.id;
    if (this.aims.length) return this.aims.find(({ at }) => isSame(at, place))?.order;
    if (unit === undefined) return undefined;
    const target = this.#clickable().find(({ piece }) => isSame(piece.at, place));
    if (target && !isMove) return { unit, order: "attack", target: target.piece.id };
    const isTaken = this.own.some(({ at }) => isSame(at, place));
    return isMove || !isTaken ? { unit, order: "move", to: place } : undefined;
  }

  /** @param {Place} place @param {Choice} how */
  #choose(place, { isMove, isTouch }) {
    const order = this.#orderFor(place, isMove);
    // A finger cannot point without pressing, so its first tap only shows the route.
    if (order && isTouch && !this.aims.length) {
      if (JSON.stringify(order) !== JSON.stringify(this.pending) || this.fallsShort !== false) {
        this.pending = order;
        return this.#draw();
      }
    }
    if (order) return this.give(order);
    // Each click on a stack takes the next of it, and then none.
    const here = this.viewer.board.piecesAt(place);
    here.sort((a, b) => Number(this.own.includes(b)) - Number(this.own.includes(a)));
    this.select(here[here.findIndex((piece) => piece === this.selected) + 1]);
  }

  #draw() {
    if (this.#isOpen) fill(this.viewer.panel, mapPanel(this));
    this.#mark();
  }

  /** @param {Order} order @param {string} kind @param {boolean} isRouted */
  #arrow(order, kind, isRouted) {
    const [from, to] = ends(this.viewer.board, order);
    if (!from || !("order" in order)) return undefined;
    const route = isRouted && isMarch(order) ? this.routes.of(order) : undefined;
    const way = route?.path.map(({ at }) => at) ?? [];
    const rest = route && order.order === "move" ? [] : [to];
    return arrow(this.viewer.board, [from, ...way, ...rest], `${kind} ${order.order}`);
  }

  #mark() {
    if (!this.#isOpen) return;
    const { board } = this.viewer;
    const { selected, commanded, draft } = this;
    this.routes.drop();
    const isRouted = this.own.length <= MOST_ROUTES;
    const orders = [
      ...this.own.map((piece) => this.marchOf(piece)),
      ...draft.orders.filter((order) => "part" in order),
    ];
    const reach = this.aims.length ? [] : (this.options.get(commanded?.id ?? -1)?.reach ?? []);
    const pointed = this.pending ?? (board.cursor && this.#orderFor(board.cursor));
    fill(
      board.under,
      reach.map((place) => reachable(board, place)),
      this.aims.map(({ at }) => highlight(board, at, "aim")),
      orders.map((order) =>
        this.#arrow(order, draft.orders.includes(order) ? "drafted" : "standing", isRouted),
      ),
      this.advice.map((order) => this.#arrow(order, "advised", isRouted)),
      pointed && this.#arrow(pointed, "pointed", true),
      selected && highlight(board, selected.at, "selected"),
    );
    const ordered = this.own.filter((piece) => draft.orders.includes(this.marchOf(piece)));
    fill(
      board.over,
      ordered.map(({ at }) => tag(board, at, "✓", "done", -34)),
      this.#clickable().flatMap(({ piece: { at }, odds }) => [
        crosshair(board, at),
        odds && tag(board, at, odds, "odds", -28),
      ]),
      pointed && isMarch(pointed) ? this.#timetable(pointed) : (board.describe() ?? []),
    );
  }

  /** Marks where each turn of a route ends, and says how long it takes. @param {Order} order */
  #timetable(order) {
    const { board } = this.viewer;
    const route = this.routes.of(order);
    const turns = route?.path.map((leg) => Math.max(1, Math.ceil(leg.turns))) ?? [];
    const period = this.position.game === "campaign" ? "day" : "turn";
    const time = turns.length ? `${counted(turns.at(-1) ?? 1, period)} to get there.` : "In range.";
    const end = "to" in order && (route?.path.at(-1)?.at ?? this.commanded?.at);
    const leaves = end && objectiveAt(board.land, end)?.exit === this.game.side;
    const sequel = leaves ? " It leaves the map there." : "";
    board.describe(route && (route.arrives ? time : "It cannot get there.") + sequel);
    const isStop = (/** @type {unknown} */ _, /** @type {number} */ nth) =>
      turns[nth] !== turns[nth + 1];
    const legs = route?.path.map(({ at }, nth) => ({ at, turn: turns[nth] })) ?? [];
    return legs.filter(isStop).map(({ at, turn }) => tag(board, at, String(turn), "turns", 26));
  }
}
