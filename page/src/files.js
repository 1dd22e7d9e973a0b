// Files that the person opens and saves, and the copy of the game that the browser keeps.

/** @import { Order, SaveFile, Saved, Side } from "./types.js" */
import { html } from "./dom.js";
import { SIDES } from "./words.js";

/** What fits in a message of the protocol, in base64. */
const MOST_BYTES = 6e6;

/**
 * @param {File} file
 * @returns {Promise<{ model: string } | { scenario: string } | { game: SaveFile } | { replay: Saved, agents: Record<Side, string> }>}
 */
export async function readFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (file.name.toLowerCase().endsWith(".safetensors")) {
    if (bytes.length > MOST_BYTES) throw new Error("it is too large for a model");
    return { model: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  }
  const text = decode(bytes);
  if (text.trimStart().startsWith("<"))
    throw new Error("`sandtable import` makes a scenario of a Tiled map");
  if (!text.trimStart().startsWith("{")) return { scenario: text.replace(/\r\n?/g, "\n") };
  const json = JSON.parse(text);
  if (!Array.isArray(json.phases)) return { game: json.saved ?? json };
  /** @type {{ orders: Record<Side, Order[] | null> }[]} */
  const phases = json.phases;
  if (!json.agents || !phases.every((phase) => phase?.orders))
    throw new Error("not a valid replay");
  const submissions = phases.flatMap(({ orders }) =>
    SIDES.flatMap((side) => (orders[side] ? { side, orders: orders[side] } : [])),
  );
  const { format, game, rules_version, scenario, seed, agents } = json;
  return { replay: { format, game, rules_version, scenario, seed, submissions }, agents };
}

/** Text as editors save it. @param {Uint8Array} bytes */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.slice(0, 2))];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {object} file @param {string} title @param {string} ending What follows that in its name. */
export function download(file, title, ending) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 40) ?? "game";
  html("a", { href, download: `${name}-${ending}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Keeps something for when the page is loaded again: for this tab, and as the latest of any tab.
 * @param {"game" | "model"} what
 * @param {string} launch
 * @param {object} thing
 */
export function keep(what, launch, thing) {
  try {
    const text = JSON.stringify({ launch, thing });
    for (const store of [sessionStorage, localStorage]) store.setItem(`sandtable ${what}`, text);
  } catch {
    // A browser may refuse to store anything, and the game goes on without.
  }
}

/** @param {"game" | "model"} what @param {string} launch */
export function kept(what, launch) {
  try {
    const stores = [sessionStorage, localStorage];
    const found = stores.map((store) => JSON.parse(store.getItem(`sandtable ${what}`) ?? "{}"));
    return found.find((stored) => stored.launch === launch)?.thing;
  } catch {
    return undefined;
  }
}

/** What this tab had under another launch. @param {"game" | "model"} what @param {string} launch */
export function leftInTab(what, launch) {
  try {
    const stored = JSON.parse(sessionStorage.getItem(`sandtable ${what}`) ?? "{}");
    return stored.launch === launch ? undefined : stored.thing;
  } catch {
    return undefined;
  }
}
