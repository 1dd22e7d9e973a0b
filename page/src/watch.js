// Watching a recorded game, with a timeline and either side's view.

/** @import { Commentary, Recording, Side } from "./types.js" */
import { Animation } from "./animation.js";
import { pieceCard } from "./cards.js";
import { chronicle, verdict } from "./chronicle.js";
import { button, dialog, facts, fill, html, onKeys } from "./dom.js";
import { allEvents } from "./frames.js";
import { arrow, ends } from "./marks.js";
import { positionOf } from "./position.js";
import { Viewer } from "./viewer.js";
import { SIDES, capital } from "./words.js";

/** How many phases the log reaches back. */
const LOGGED = 12;

/** @typedef {(goTo: (nth: number) => void) => Commentary} Commentator */

/**
 * @param {Recording} recording
 * @param {() => void} [leave] What goes back to the page that was there.
 * @param {Commentator} [comment]
 */
export function watch(recording, leave, comment) {
  new Projector(recording, leave, comment).goTo(0);
}

class Projector {
  viewer = new Viewer();
  /** The frame that is shown. */
  nth = 0;
  /** @type {Side[]} */
  eyes = SIDES;
  /** @type {Animation | undefined} */
  animation;
  isRunning = false;
  speed = html(
    "select",
    { "aria-label": "Speed" },
    [0.5, 1, 2, 4].map((speed) =>
      html("option", { value: speed, selected: speed === 1 }, `${speed}×`),
    ),
  );

  /** @param {Recording} recording @param {() => void} [leave] @param {Commentator} [comment] */
  constructor(recording, leave, comment) {
    const { viewer } = this;
    this.recording = recording;
    this.commentary = comment?.((nth) => this.goTo(nth));
    if (this.commentary) viewer.panel.before(this.commentary.root);
    viewer.board.yieldsArrows = true;
    this.last = recording.frames.length - 1;
    this.timeline = html("input", { type: "range", max: this.last, "aria-label": "Timeline" });
    this.timeline.addEventListener("input", () => this.goTo(this.timeline.valueAsNumber));
    this.toggle = button("Play", () => this.run(), { class: "primary" });
    const back = button("Back", () => this.goTo(this.nth - 1));
    const next = button("Next", () => this.step());
    fill(viewer.actions, this.toggle, back, next, this.timeline, this.speed);

    const eyes = html(
      "select",
      { "aria-label": "View" },
      html("option", { value: "both" }, "Both sides"),
      SIDES.map((side) => html("option", { value: side }, `${capital(side)}'s view`)),
    );
    eyes.addEventListener("change", () => {
      this.eyes = SIDES.filter((side) => eyes.value === side || eyes.value === "both");
      this.goTo(this.nth);
    });
    const close = () => {
      this.goTo(0);
      this.commentary?.close();
      leave?.();
    };
    fill(
      viewer.menu,
      eyes,
      recording.story && button("As text", () => this.read()),
      leave && button("Close", close),
    );
    fill(
      viewer.settings,
      html("h2", {}, "Players"),
      facts(SIDES.map((side) => [capital(side), recording.agents[side]])),
    );
    viewer.board.onChoose = (place) =>
      fill(viewer.panel, viewer.board.piecesAt(place).map(pieceCard));
    if (recording.departure)
      viewer.notify(`${capital(recording.departure)}. “As text” tells the rest.`);

    /** @type {Record<string, () => unknown>} */
    const keys = {
      k: () => this.run(),
      j: () => this.goTo(this.nth - 1),
      l: () => this.step(),
      arrowleft: () => this.goTo(this.nth - 1),
      arrowright: () => this.step(),
      home: () => this.goTo(0),
      end: () => this.goTo(this.last),
    };
    onKeys(viewer.root, (key) => (key in keys ? (keys[key](), true) : viewer.board.press(key)));
    fill(document.body, viewer.root);
  }

  /** @param {number} nth */
  position(nth) {
    return positionOf(this.eyes.map((side) => this.recording.frames[nth][side]));
  }

  /** Those that lead to a frame. @param {number} nth */
  events(nth) {
    const frame = this.recording.frames[nth];
    return this.eyes.length > 1 ? allEvents(frame) : frame[this.eyes[0]].events;
  }

  /** Those that lead to a frame. @param {number} nth */
  orders(nth) {
    return this.eyes.flatMap((side) => this.recording.frames[nth]?.[side].orders ?? []);
  }

  /** Stops, and shows a frame. @param {number} nth */
  goTo(nth) {
    this.animation?.abandon();
    this.animation = undefined;
    this.setRunning(false);
    this.viewer.field.announce("");
    this.show(Math.min(Math.max(nth, 0), this.last));
  }

  /** @param {number} nth */
  show(nth) {
    const { viewer, recording } = this;
    this.nth = nth;
    this.timeline.value = String(nth);
    viewer.show(this.position(nth));
    viewer.clearLog();
    for (let past = Math.max(1, nth - LOGGED); past <= nth; past++) {
      viewer.report(
        chronicle(
          this.position(past - 1),
          this.events(past),
          this.position(past),
          this.orders(past),
        ),
      );
    }
    const orders = this.orders(nth + 1);
    fill(
      viewer.board.under,
      orders.map(
        (order) =>
          "order" in order &&
          arrow(viewer.board, ends(viewer.board, order), `standing ${order.order}`),
      ),
    );
    fill(viewer.panel);
    this.commentary?.show(nth, viewer.board);
    const winner = recording.outcome?.winner;
    const result = winner ? `${capital(winner)} wins: ${recording.agents[winner]}` : "A draw";
    const isOver = nth === this.last && recording.outcome && !recording.departure;
    fill(
      viewer.banner,
      isOver ? [html("h2", {}, result), html("p", {}, verdict(this.events(nth)))] : [],
    );
  }

  /** Plays the next phase and, while it is running, those after. Asked again, it skips to the end of one. */
  async step() {
    if (this.animation) return this.animation.skip();
    while (this.nth < this.last) {
      const animation = new Animation(this.viewer, { speed: Number(this.speed.value) });
      const nth = this.nth + 1;
      this.animation = animation;
      fill(this.viewer.board.under);
      await animation.play(this.position(nth - 1), this.events(nth), this.position(nth));
      if (!animation.isAbandoned) this.show(nth);
      if (this.isRunning) await animation.rest();
      if (animation.isAbandoned) return;
      this.animation = undefined;
      if (!this.isRunning) break;
    }
    this.setRunning(false);
  }

  /** Plays on, or pauses when the phase is over. */
  run() {
    if (this.nth === this.last && !this.isRunning) this.goTo(0);
    this.setRunning(!this.isRunning);
    if (this.isRunning && !this.animation) this.step();
  }

  /** @param {boolean} isRunning */
  setRunning(isRunning) {
    this.isRunning = isRunning;
    fill(this.toggle, isRunning ? "Pause" : "Play");
  }

  read() {
    const box = dialog(
      "The record",
      html("pre", { tabindex: 0 }, this.recording.story),
      button("Close", () => box.close()),
    );
  }
}
