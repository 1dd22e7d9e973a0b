// Painting the map and its fog. Only what is in the window is painted, so any size of map will do.

/** @import { Camera } from "./camera.js" */
/** @import { Hexes, Point } from "./hexes.js" */
/** @import { Land, Place, TerrainType } from "./types.js" */
import { SIDE } from "./hexes.js";
import { isLand, lookOf } from "./terrain-art.js";

/** The scale below which a hex is only a colour. */
const DETAIL = 0.13;

/** @param {TerrainType | undefined} terrain */
const isRoad = (terrain) => terrain && (terrain.bridge || terrain.name.endsWith("road"));
/** @param {TerrainType | undefined} terrain */
const isTown = (terrain) => terrain?.name === "urban" || terrain?.name === "fortress";
/** @param {TerrainType | undefined} terrain */
const isWet = (terrain) => terrain?.enter.includes("naval");

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {Hexes} hexes
 * @param {Land} land
 */
export function paint(canvas, camera, hexes, land) {
  [canvas.width, canvas.height] = camera.size.map((length) => length * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (!context) return;
  const painter = new Painter(context, camera, hexes, land);
  if (camera.scale < DETAIL) return painter.blocks();
  painter.ground();
  painter.shores();
  painter.roads();
  painter.sketches();
  painter.fog();
}

class Painter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Hexes} hexes
   * @param {Land} land
   */
  constructor(context, camera, hexes, land) {
    this.context = context;
    this.camera = camera;
    this.hexes = hexes;
    this.land = land;
    this.outline = new Path2D(hexes.outline);
    this.looks = new Map(land.terrainTypes.map((terrain) => [terrain, lookOf(terrain)]));
    context.lineJoin = context.lineCap = "round";
  }

  /** @param {Place} place */
  #terrain([column, row]) {
    return this.land.terrain[row]?.[column];
  }

  /**
   * Draws each hex in the window, with its middle as the origin.
   * @param {(terrain: TerrainType, place: Place, isSeen: boolean) => void} draw
   */
  #each(draw) {
    const { camera, hexes } = this;
    const [first, last] = [camera.toMap([0, 0]), camera.toMap(camera.size)].map((at) =>
      hexes.at(at),
    );
    const scale = camera.scale * devicePixelRatio;
    const [left, top] = camera.shift.map((length) => length * devicePixelRatio);
    for (let row = Math.max(first[1] - 1, 0); row < Math.min(last[1] + 2, hexes.rows); row++) {
      const end = Math.min(last[0] + 2, hexes.columns);
      for (let column = Math.max(first[0] - 1, 0); column < end; column++) {
        const [x, y] = hexes.middle([column, row]);
        this.context.setTransform(scale, 0, 0, scale, left + x * scale, top + y * scale);
        draw(this.land.terrain[row][column], [column, row], this.land.isSeen[row][column]);
      }
    }
  }

  /** @param {string} colour @param {number} width @param {Path2D} path */
  #stroke(colour, width, path) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(path);
  }

  /** @param {string | undefined} colour @param {Path2D} path */
  #fill(colour, path) {
    if (!colour) return;
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  blocks() {
    this.#each((terrain, _, isSeen) => {
      this.context.globalAlpha = isSeen ? 1 : 0.6;
      this.context.fillStyle = isRoad(terrain)
        ? "#8a6f45"
        : (this.looks.get(terrain)?.ground ?? "");
      this.context.fillRect(-0.87 * SIDE, -0.87 * SIDE, 1.74 * SIDE, 1.74 * SIDE);
    });
  }

  ground() {
    this.#each((terrain, place) => {
      this.#fill(this.looks.get(terrain)?.ground, this.outline);
      this.#fill(`rgb(255 250 220 / ${(scatter(place) % 5) * 0.025})`, this.outline);
    });
    this.#each(() => this.#stroke("rgb(60 55 30 / 0.16)", 1.5, this.outline));
  }

  shores() {
    const { corners } = this.hexes;
    const sides = corners.map((corner, nth) => new Path2D(`M${corner}L${corners[(nth + 1) % 6]}`));
    this.#each((terrain, place) => {
      if (!isWet(terrain)) return;
      this.hexes.neighbours(place).forEach((next, nth) => {
        const other = this.#terrain(next);
        if (other && !isWet(other)) this.#stroke("#ece4bd", 6, sides[nth]);
      });
    });
  }

  /** The halves of the roads that leave a hex. @param {Place} place */
  #spokes(place) {
    const [own, around] = [this.#terrain(place), this.hexes.neighbours(place)];
    const [x, y] = this.hexes.middle(place);
    const isJoined = (/** @type {number} */ nth) => {
      const other = this.#terrain(around[nth % 6]);
      return isRoad(other) || (isTown(other) && isRoad(own));
    };
    const isPaved = (/** @type {number} */ nth) => isRoad(this.#terrain(around[nth % 6]));
    // One side of each triangle of roads is left out, or a wide road would be drawn as a mesh.
    const isSpare = (/** @type {number} */ nth) =>
      nth % 3 === 1 && (isPaved(nth + 1) || isPaved(nth + 5));
    const ends = around.filter((_, nth) => isJoined(nth) && !isSpare(nth));
    /** @type {Point[]} */
    const halves = ends
      .map((end) => this.hexes.middle(end))
      .map(([a, b]) => [(a - x) / 2, (b - y) / 2]);
    if (halves.length === 2) return new Path2D(`M${halves[0]}Q0,0 ${halves[1]}`);
    return new Path2D(
      halves.map((half) => `M0,0L${half}`).join("") || (isRoad(own) ? "M-25,0H25" : ""),
    );
  }

  roads() {
    this.context.lineCap = "butt";
    for (const isCasing of [true, false]) {
      this.#each((terrain, place) => {
        if (!isRoad(terrain) && !isTown(terrain)) return;
        const [path, isDirt] = [this.#spokes(place), terrain.name === "dirt road"];
        if (terrain.bridge && isCasing) this.#stroke("#43372a", 22, path);
        if (isDirt) this.context.setLineDash([7, 10]);
        if (isCasing) this.#stroke("#86704b", isDirt ? 5 : 12, path);
        else if (!isDirt) this.#stroke("#f3e7c3", 8, path);
        this.context.setLineDash([]);
      });
    }
  }

  sketches() {
    Object.assign(this.context, {
      lineCap: "round",
      font: "italic 40px Georgia, serif",
      textAlign: "center",
    });
    this.#each((terrain, place) => {
      const { sketches = [[]], letter } = this.looks.get(terrain) ?? {};
      for (const { path, fill, stroke } of sketches[scatter(place) % sketches.length]) {
        this.#fill(fill, path);
        if (stroke) this.#stroke(stroke, 1.8, path);
      }
      this.context.fillStyle = isLand(terrain) ? "#5a5238" : "#2f4650";
      if (letter) this.context.fillText(letter, 0, 12);
    });
  }

  fog() {
    const hatching = new Path2D("M-36-4L-4-36M-30 22L22-30M-12 36L36-12M14 36L36 14");
    this.#each((_, __, isSeen) => {
      if (isSeen) return;
      this.#fill("rgb(30 38 52 / 0.3)", this.outline);
      this.#stroke("rgb(20 26 38 / 0.1)", 2, hatching);
    });
  }
}

/** A number that looks random, and is always the same for one place. @param {Place} place */
const scatter = ([column, row]) =>
  ((Math.imul(column * 7919 + row * 104729 + 13, 2654435761) >>> 0) >> 12) & 0xffff;
