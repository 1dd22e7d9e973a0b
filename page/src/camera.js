// Panning and zooming, by wheel, drag and pinch.

/** @import { Point } from "./hexes.js" */

/** The pixels that a pointer may stray and still make a click. */
const SLOP = 6;
const MOST_SCALE = 1.6;
const MARGIN = 14;
/** Below the first scale a counter cannot be made out, and the second is fit to play at. */
const [TINY, READABLE] = [0.15, 0.45];

export class Camera {
  scale = 1;
  /** Where the map's origin is, in pixels. @type {Point} */
  shift = [0, 0];
  /** Whether the last press moved the map, and so was no click. */
  hasDragged = false;
  /** @type {[Point, Point]} */
  #bounds = [
    [0, 0],
    [1, 1],
  ];
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #isFitted = true;

  /** @param {HTMLElement} element @param {() => void} onMove */
  constructor(element, onMove) {
    this.element = element;
    this.onMove = onMove;
    new ResizeObserver(() => (this.#isFitted ? this.fit() : this.#settle())).observe(element);
    element.addEventListener("wheel", (event) => {
      // In a page that scrolls, the wheel is for that.
      if (!event.ctrlKey && document.body.scrollHeight > innerHeight + 1) return;
      event.preventDefault();
      this.zoom(2 ** (-Math.sign(event.deltaY) / 5), this.pixel(event));
    });
    element.addEventListener("pointerdown", (event) => {
      this.#pointers.set(event.pointerId, this.pixel(event));
      this.hasDragged = this.#pointers.size > 1;
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      element.addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  /** @returns {Point} */
  get size() {
    return [this.element.clientWidth, this.element.clientHeight];
  }

  /** @param {MouseEvent} event @returns {Point} */
  pixel(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {Point} pixel @returns {Point} */
  toMap([x, y]) {
    return [(x - this.shift[0]) / this.scale, (y - this.shift[1]) / this.scale];
  }

  /** Shows the whole map. */
  fit(bounds = this.#bounds) {
    this.#bounds = bounds;
    this.scale = this.#fitting();
    this.#settle();
  }

  /** @param {number} factor @param {number[]} pixel What stays in its place. */
  zoom(factor, pixel = this.size.map((length) => length / 2)) {
    const scale = Math.min(Math.max(this.scale * factor, this.#fitting()), MOST_SCALE);
    for (const axis of [0, 1]) {
      this.shift[axis] = pixel[axis] - ((pixel[axis] - this.shift[axis]) * scale) / this.scale;
    }
    this.scale = scale;
    this.#settle();
  }

  /** Moves in on a point of the map, if the whole is too small to read. @param {Point} point */
  closeIn(point) {
    if (this.scale >= TINY || !this.size[0]) return;
    this.scale = READABLE;
    for (const axis of [0, 1]) this.shift[axis] = this.size[axis] / 2 - point[axis] * READABLE;
    this.#settle();
  }

  /** Pans just enough to show a point of the map. @param {Point} point */
  reveal(point) {
    const room = 70 * this.scale;
    for (const axis of [0, 1]) {
      const at = point[axis] * this.scale + this.shift[axis];
      this.shift[axis] += Math.min(Math.max(at, room), this.size[axis] - room) - at;
    }
    this.#settle();
  }

  #fitting() {
    const [first, last] = this.#bounds;
    const scales = this.size.map((size, axis) => (size - 2 * MARGIN) / (last[axis] - first[axis]));
    return Math.max(Math.min(...scales, 1.2), 0.001);
  }

  /** Centres the map where it is smaller than the window, and elsewhere keeps it in sight. */
  #settle() {
    this.#isFitted = this.scale <= this.#fitting();
    for (const axis of [0, 1]) {
      const [first, last] = this.#bounds.map((corner) => corner[axis] * this.scale);
      const [least, most] = [this.size[axis] - last - MARGIN, MARGIN - first];
      const within = Math.min(Math.max(this.shift[axis], least), most);
      this.shift[axis] = least > most ? (least + most) / 2 : within;
    }
    this.onMove();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), this.pixel(event)];
    const gap = (/** @type {Point} */ a, /** @type {Point} */ b) =>
      Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!from || (!this.hasDragged && gap(from, to) < SLOP)) return;
    this.hasDragged = true;
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== to);
    if (other) return this.zoom(gap(to, other) / Math.max(gap(from, other), 1), other);
    for (const axis of [0, 1]) this.shift[axis] += to[axis] - from[axis];
    this.#settle();
  }
}
