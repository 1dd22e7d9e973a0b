// The dialogs: a new game, and the model that a saved one needs.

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
      capital(name.replace(/:|-(?=even$)/, ", ").replaceAll("-", " "));
    const isEven = (/** @type {string} */ name) => Number(name.endsWith("-even"));
    const names = catalogs[game].scenarios.toSorted((a, b) => isEven(b) - isEven(a));
    const options = names.map((name) => html("option", { value: name }, label(name)));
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

/** @param {string} name @param {string} standIn Who plays without it. @param {() => void} pick */
export function modelDialog(name, standIn, pick) {
  const box = dialog(
    "Where is your opponent?",
    html("p", {}, `This game was played against ${name}, which a saved game does not hold.`),
    html(
      "div",
      { class: "buttons" },
      button("Load that model", pick, { class: "primary" }),
      button(`Play against ${standIn}`, () => box.close()),
    ),
  );
  return box;
}
