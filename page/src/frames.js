// Recorded games: making one by playing it again, and seeing it through both sides' eyes at once.

/** @import { Call, Event, Frame, Saved, Seen, Side } from "./types.js" */
import { stepOf } from "./animation.js";
import { SIDES, sideOf } from "./words.js";

/**
 * @param {Call} call
 * @param {Saved} saved
 * @param {number} most How many of the last submissions are wanted.
 * @returns {Promise<Frame[]>}
 */
export async function framesOf(call, saved, most = Infinity) {
  const submissions = saved.submissions.slice(0, -most);
  let status = await call("load", { saved: { ...saved, turn: null, submissions } });
  const { id } = status;
  /** A side's events pile up until it gives orders, so those already filmed are counted. */
  const filmed = { blue: 0, red: 0 };
  /** @type {Partial<Record<Side, Seen["orders"]>>} */
  let given = {};
  const look = async (/** @type {Side} */ side) => {
    const { view, display, events } = await call("view", { id, side });
    const seen = { view, display, events: events.slice(filmed[side]), orders: given[side] };
    filmed[side] = events.length;
    return seen;
  };
  const frame = async () => ({ ...status, blue: await look("blue"), red: await look("red") });
  try {
    const frames = [await frame()];
    for (const { side, orders } of saved.submissions.slice(submissions.length)) {
      const isLast = status.awaits.length === 1;
      status = await call("submit", { id, side, orders });
      given[side] = orders;
      filmed[side] = 0;
      if (!isLast) continue;
      frames.push(await frame());
      given = {};
    }
    return frames;
  } finally {
    await call("close", { id });
  }
}

/**
 * Makes whole the frames of a replay's page, which hold only what has changed. They share the rest.
 * @param {Frame[]} frames
 */
export function restore(frames) {
  for (const [nth, frame] of frames.slice(1).entries()) {
    for (const side of SIDES) {
      frame[side].view = changed(frames[nth][side].view, { "~": frame[side].view });
      frame[side].display = changed(frames[nth][side].display, { "~": frame[side].display });
    }
  }
}

/**
 * A change is a new value, or else under `~` those of some keys or items, or a part of a text.
 * @param {any} old @param {any} change @returns {any}
 */
function changed(old, change) {
  const within = change?.["~"];
  if (typeof within !== "object") return change;
  if (Array.isArray(within)) return old.slice(0, within[0]) + within[2] + old.slice(within[1]);
  const parts = Object.entries(within).map(([key, part]) => [key, changed(old[key], part)]);
  const news = Object.fromEntries(parts);
  return Array.isArray(old) ? Object.assign([...old], news) : { ...old, ...news };
}

/** Each side's own deeds as it saw them, and what both saw as blue did. @param {Frame} frame */
export function allEvents(frame) {
  const timed = SIDES.flatMap((side) => {
    let time = 0;
    return frame[side].events.flatMap((event) => {
      // Dusk follows the last step.
      time = event.event === "paid" || "by" in event ? Infinity : Math.max(time, timeOf(event));
      return witnessOf(event) === side ? [{ event, time }] : [];
    });
  });
  return timed.sort((a, b) => a.time - b.time || 0).map(({ event }) => event);
}

/** What is told between two turns comes after every step. @param {Event} event */
function timeOf(event) {
  const isLate =
    "setback" in event ? event.setback !== "replaced" : ["scored", "arrived"].includes(event.event);
  return isLate ? Number.MAX_VALUE : stepOf(event);
}

/** @param {Event} event @returns {Side | undefined} */
function witnessOf(event) {
  if (event.event === "sighted" || event.event === "lost") return undefined;
  if (event.event === "fired" || event.event === "destroyed") return "blue";
  if ("unit" in event) return sideOf(event.unit);
  if ("side" in event) return event.side;
  return "at" in event && event.event !== "met" ? undefined : "blue";
}
