// The map on the screen: terrain, counters, marks, and a cursor that mouse and keys both move.

/** @import { Child } from "./dom.js" */
/** @import { Land, Piece, Place } from "./types.js" */
import { Camera } from "./camera.js";
import { counter, entrance, flag } from "./counters.js";
import { button, fill, html, svg } from "./dom.js";
import { Hexes, isSame } from "./hexes.js";
import { objectiveAt, terms } from "./objectives.js";
import { paint } from "./terrain.js";
import { capital, dueIn, percent, placeName } from "./words.js";

/** @typedef {{ isMove?: boolean, isTouch?: boolean }} Choice `isMove` asks to go there, whoever is there already. */

/** @type {Record<string, Place>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const ZOOM = 1.4;
/** How many of the units that are due on a hex its caption names. */
const MOST_DUE = 3;

export class Board {
  /** @type {Land | undefined} */
  land;
  /** @type {Place | undefined} */
  cursor;
  hexes = new Hexes("odd-r", 0, 0);
  /** Whether the left and right arrows are another's, unless Shift is held. */
  yieldsArrows = false;
  /** Hears of a click or of Enter. */
  onChoose = (/** @type {Place} */ _place, /** @type {Choice} */ _how) => {};
  onPoint = () => {};
  /** Marks under the counters, and over them. */
  under = svg("g");
  over = svg("g");
  #canvas = html("canvas");
  #flags = svg("g");
  #entrances = svg("g");
  #pieces = svg("g");
  #ring = svg("path", { class: "cursor" });
  #world = svg(
    "g",
    {},
    this.under,
    this.#ring,
    this.#pieces,
    this.#entrances,
    this.#flags,
    this.over,
  );
  #caption = html("p", { class: "caption", "aria-live": "polite" });
  /** Each counter, and what it was drawn from. @type {Map<number, { node: SVGElement, look: string }>} */
  #counters = new Map();
  #isPaintDue = false;

  constructor() {
    const label = "Map. The arrow keys move the cursor, and Enter clicks.";
    this.map = html(
      "div",
      { class: "map", tabindex: 0, role: "application", "aria-label": label },
      this.#canvas,
      svg("svg", { "aria-hidden": true }, this.#world),
    );
    this.camera = new Camera(this.map, () => this.repaint());
    const zoom = html(
      "div",
      { class: "zoom" },
      button("+", () => this.camera.zoom(ZOOM), { "aria-label": "Zoom in" }),
      button("−", () => this.camera.zoom(1 / ZOOM), { "aria-label": "Zoom out" }),
    );
    this.root = html("div", { class: "board" }, this.map, zoom, this.#caption);
    this.map.addEventListener("pointermove", (event) => this.#point(this.#placeOf(event)));
    this.map.addEventListener("click", (event) => this.#click(event, event.shiftKey));
    this.map.addEventListener("contextmenu", (event) => this.#click(event, true));
    this.map.addEventListener("keydown", (event) => this.#hear(event) && event.preventDefault());
  }

  /** @param {Land} land */
  show(land) {
    const hexes = new Hexes(land.layout, land.terrain[0].length, land.terrain.length);
    this.land = land;
    if (JSON.stringify(hexes) !== JSON.stringify(this.hexes)) {
      this.hexes = hexes;
      this.cursor = undefined;
      this.#ring.removeAttribute("d");
      this.camera.fit(hexes.bounds());
      const own = [...land.pieces.values()].find(({ task }) => task);
      if (own) this.camera.closeIn(hexes.middle(own.at));
    }
    this.#markEntrances(land);
    this.repaint();
    this.update();
    this.describe();
  }

  /** @param {Land} land */
  #markEntrances({ arrivals, pieces }) {
    const taken = new Set([...pieces.values()].map(({ at }) => String(at)));
    const waves = [...Map.groupBy(arrivals, ({ side, at }) => `${side} ${at}`).values()];
    fill(
      this.#entrances,
      waves.map((due) => this.on(due[0].at, entrance(due, taken.has(String(due[0].at))))),
    );
  }

  repaint() {
    const { shift, scale } = this.camera;
    this.#world.setAttribute("transform", `translate(${shift}) scale(${scale})`);
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    requestAnimationFrame(() => {
      this.#isPaintDue = false;
      if (this.land) paint(this.#canvas, this.camera, this.hexes, this.land);
    });
  }

  /** Brings counters and flags up to date. A counter that has moved slides to its place. */
  update() {
    if (!this.land) return;
    const { pieces, objectives } = this.land;
    for (const [id, { node }] of this.#counters) {
      if (!pieces.has(id) && this.#counters.delete(id)) node.remove();
    }
    const crowds = Map.groupBy(pieces.values(), (piece) => String(piece.at));
    for (const crowd of crowds.values()) {
      crowd.forEach((piece, nth) => this.#draw(piece, crowd.length > 1 ? (nth ? 13 : -13) : 0));
    }
    fill(
      this.#flags,
      objectives.map((objective) => this.on(objective.at, flag(objective))),
    );
  }

  /** @param {Piece} piece @param {number} offset How far it makes room for another on its hex. */
  #draw(piece, offset) {
    const drawn = this.#counters.get(piece.id) ?? {
      node: svg("g", { "data-piece": piece.id }),
      look: "",
    };
    const { side, symbol, figure, damage, isDugIn, lastSeen } = piece;
    const look = String([side, symbol, figure, Math.round(damage), isDugIn, lastSeen]);
    const [x, y] = this.hexes.middle(piece.at);
    drawn.node.style.transform = `translate(${x + offset}px, ${y - offset}px) scale(${offset ? 0.72 : 1})`;
    if (look !== drawn.look) {
      drawn.node.setAttribute("class", `piece ${side} ${lastSeen ? "ghost" : ""}`);
      fill(drawn.node, counter(piece));
    }
    if (!drawn.node.parentNode) this.#pieces.append(drawn.node);
    this.#counters.set(piece.id, { ...drawn, look });
  }

  /** Marks whose origin is the middle of a hex. @param {Place} place @param {Child[]} marks */
  on(place, ...marks) {
    return svg(
      "g",
      { transform: `translate(${this.hexes.middle(place)})`, "data-at": String(place) },
      marks,
    );
  }

  /** Those in sight first. @param {Place} place */
  piecesAt(place) {
    const here = [...(this.land?.pieces.values() ?? [])].filter((piece) => isSame(piece.at, place));
    return here.sort((a, b) => (a.lastSeen ?? 0) - (b.lastSeen ?? 0));
  }

  /** Moves the cursor, and the map if it has to. @param {Place} place */
  goTo(place) {
    if (!this.hexes.contains(place)) return;
    this.camera.closeIn(this.hexes.middle(place));
    this.camera.reveal(this.hexes.middle(place));
    this.#point(place);
  }

  /** Says what is under the cursor, and then any `more`. */
  describe(more = "") {
    if (!this.cursor || !this.land) return fill(this.#caption);
    const [column, row] = this.cursor;
    const { name, effects } = this.land.terrain[row][column];
    const objective = objectiveAt(this.land, this.cursor);
    const { turn, arrivals } = this.land;
    const due = arrivals
      .filter(({ at }) => isSame(at, this.cursor))
      .map(({ name, side, arrives }) => `${name} (${side}, ${dueIn(arrives, turn)})`);
    const pieces = this.piecesAt(this.cursor).map(({ name, side, damage, lastSeen }) => {
      const state = lastSeen
        ? `, last seen in turn ${lastSeen}`
        : damage
          ? `, ${percent(damage)} damage`
          : "";
      return `${name} (${side}${state})`;
    });
    const parts = [
      `${capital(name)} ${placeName(this.cursor)}`,
      ...effects,
      !this.land.isSeen[row][column] && "unseen",
      objective && `${objective.name ? `${objective.name}: ` : ""}${terms(objective)}`,
      ...pieces,
      ...due.slice(0, MOST_DUE),
      due.length > MOST_DUE && `${due.length - MOST_DUE} more due`,
    ];
    fill(this.#caption, parts.filter(Boolean).join(" · "), more && html("b", {}, ` · ${more}`));
  }

  /** @param {MouseEvent} event */
  #placeOf(event) {
    return this.hexes.at(this.camera.toMap(this.camera.pixel(event)));
  }

  /** @param {Place} place */
  #point(place) {
    if (!this.hexes.contains(place) || isSame(place, this.cursor)) return;
    this.cursor = place;
    this.#ring.setAttribute("d", this.hexes.outline);
    this.#ring.setAttribute("transform", `translate(${this.hexes.middle(place)})`);
    this.describe();
    this.onPoint();
  }

  /** @param {MouseEvent} event @param {boolean} isMove */
  #click(event, isMove) {
    const place = this.#placeOf(event);
    event.preventDefault();
    if (this.camera.hasDragged || !this.hexes.contains(place)) return;
    this.#point(place);
    this.onChoose(place, {
      isMove,
      isTouch: "pointerType" in event && event.pointerType === "touch",
    });
  }

  /** @param {KeyboardEvent} event */
  #hear({ key, shiftKey, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey) return false;
    if (this.yieldsArrows && !shiftKey && /^Arrow(Left|Right)/.test(key)) return false;
    if (key !== "Enter" && key !== " ") return this.press(key.toLowerCase());
    this.onChoose(this.#aim, { isMove: shiftKey });
    return true;
  }

  /** The cursor, or where it begins. @returns {Place} */
  get #aim() {
    return this.cursor ?? [this.hexes.columns >> 1, this.hexes.rows >> 1];
  }

  /** Moves the cursor or zooms, wherever the focus was, and says whether the key did either. @param {string} key */
  press(key) {
    const [column, row] = this.#aim;
    if (key in ARROWS) this.goTo([column + ARROWS[key][0], row + ARROWS[key][1]]);
    else if (key === "+" || key === "=") this.camera.zoom(ZOOM);
    else if (key === "-") this.camera.zoom(1 / ZOOM);
    else return false;
    this.map.focus({ preventScroll: true });
    return true;
  }
}
