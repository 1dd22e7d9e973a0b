// The dialogs: a new game, and how to play.

/** @import { Catalog } from "#protocol" */
/** @import { Launch, Side } from "./types.js" */
import { button, dialog, fill, html } from "./dom.js";
import { freshSeed } from "./game.js";
import { SIDES, capital } from "./words.js";

/** @type {Record<string, string>} */
const GAMES = {
  tactical: "Units on a hex map, in fog. Take the flags.",
  battle: "Two armies, no map. Outguess the other general.",
  campaign: "March, recruit, and fight a battle wherever armies meet.",
};

/**
 * @param {Record<string, Catalog>} catalogs
 * @param {{ game: string, side: Side, text: string }} present The game that is on the table.
 * @param {(launch: Launch) => void} start
 */
export function newGameDialog(catalogs, present, start) {
  let { game } = present;
  const scenarios = html("select", { name: "scenario" });
  const list = () => {
    const label = (/** @type {string} */ name) =>
      capital(name.replace(":", ", ").replaceAll("-", " "));
    const options = catalogs[game].scenarios.map((name) =>
      html("option", { value: name }, label(name)),
    );
    fill(
      scenarios,
      options,
      game === present.game && html("option", { value: "" }, "The present one again"),
    );
  };
  list();
  const games = Object.entries(GAMES).map(([name, about]) => {
    const change = () => {
      game = name;
      list();
    };
    const radio = html("input", {
      type: "radio",
      name: "game",
      value: name,
      checked: name === game,
      change,
    });
    return html(
      "label",
      { class: "option" },
      radio,
      html("b", {}, capital(name)),
      html("small", {}, about),
    );
  });
  const sides = html(
    "select",
    {},
    SIDES.map((side) => html("option", { selected: side === present.side }, capital(side))),
  );
  const seed = html("input", {
    type: "number",
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    placeholder: "any",
  });
  const submit = () => {
    const from = scenarios.value ? { scenario: scenarios.value } : { text: present.text };
    const dice = seed.value ? seed.valueAsNumber : freshSeed();
    start({ game, ...from, seed: dice, side: SIDES[sides.selectedIndex], agentSeed: freshSeed() });
  };
  const box = dialog(
    "New game",
    html(
      "form",
      { method: "dialog", submit },
      games,
      html(
        "div",
        { class: "fields" },
        html("label", {}, "Scenario", scenarios),
        html("label", {}, "Your side", sides),
        html("label", {}, "Seed", seed),
      ),
      html(
        "div",
        { class: "buttons" },
        html("button", { class: "primary" }, "Start"),
        button("Cancel", () => box.close()),
      ),
    ),
  );
}

const KEYS = [
  ["N, P", "the next unit, or the one before"],
  ["Arrows", "move the cursor on the map, or go through the strategies"],
  ["Enter", "click there; with Shift, move there whoever is in the way"],
  ["D", "defend"],
  ["Esc", "let go of the unit"],
  ["+, −", "zoom"],
  ["U", "undo"],
  ["H", "hint"],
  ["E", "send the orders, or skip the animation"],
];

export function helpDialog() {
  const box = dialog(
    "How to play",
    html("p", {}, "Both sides give their orders in secret, and then all are carried out at once."),
    html(
      "p",
      {},
      "On a map, the side whose flags are worth more at the end wins. Blue's counters and flags are square, and red's pointed. " +
        "A counter shows its firepower or troop strength, and a bar for its health. Hatched hexes are out of sight, and a faded counter is an enemy as it was last seen. " +
        "A unit that defends digs in, and is far harder to shift in a wood, on a hill or in a fortress.",
    ),
    html(
      "p",
      {},
      "A flag marked + pays its holder every turn, and one with a token at its foot pays only that side. " +
        "A signpost is an exit: a unit of its colour whose move ends there leaves the map, and scores the points times its health. " +
        "A dashed plate such as T3 is where units are due in that turn.",
    ),
    html(
      "p",
      {},
      "In a battle, pick a strategy for each of your forces. Win the field, or leave it while you still have an army.",
    ),
    html(
      "table",
      { class: "keys" },
      KEYS.map(([key, does]) => html("tr", {}, html("th", {}, key), html("td", {}, does))),
    ),
    html(
      "p",
      { class: "hint" },
      "Load takes a saved game, a replay, a scenario (.toml) or a model (.safetensors).",
    ),
    button("Close", () => box.close(), { class: "primary" }),
  );
}
