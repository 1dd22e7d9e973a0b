// How to play.

import { button, dialog, html } from "./dom.js";

const KEYS = [
  ["N, P", "the next unit without orders, or the one before"],
  ["Arrows", "move the cursor on the map, or go through the strategies"],
  ["Enter", "click there; with Shift, move there whoever is in the way"],
  ["D", "defend"],
  ["Esc", "let go of the unit"],
  ["+, −", "zoom"],
  ["U", "undo"],
  ["H", "hint"],
  ["E", "send the orders, or skip the animation"],
];

const TOPICS = {
  "The goal":
    "On a map, have more points than the enemy when the last turn ends, or destroy all that it fights with. " +
    "A flag belongs to whoever last stood on it. In a battle, hold the field, or leave it while you still have an army. " +
    "The line above the map gives this game's terms.",
  Orders:
    "Both sides give their orders in secret, and then all are carried out at once. Choose a unit, and then a hex or an enemy. " +
    "On a touch screen the first tap shows the route, and a second gives the order.",
  Odds:
    "The odds on an enemy, such as 2:1, are your unit's firepower over what it meets in reply. Above 1:1 you do more damage than you take. " +
    "Damage and fatigue weaken a unit. One that defends digs in, and is far harder to shift in a wood, on a hill or in a fortress, " +
    "so attack it with several units at once, or with guns from beyond its range.",
  Bridges:
    "To build a bridge, move an engineer onto water next to land: it leaves one behind, which others can cross. " +
    "To blow one, choose an engineer and then Demolish. It works from the next hex, and only while no unit stands on the bridge.",
  "On the map":
    "Blue's counters and flags are square, and red's pointed. A counter shows its firepower or troop strength, and a bar for its health. " +
    "Hatched hexes are out of sight, and a faded counter is an enemy as it was last seen. " +
    "A flag marked + pays its holder every turn, and one with a token at its foot pays only that side. " +
    "A signpost is an exit: a unit of its colour whose move ends there leaves the map, and scores the points times its health. " +
    "A dashed plate such as T3 is where units are due in that turn.",
};

export function helpDialog() {
  const box = dialog(
    "How to play",
    Object.entries(TOPICS).map(([title, text], nth) =>
      html("p", { autofocus: nth === 0, tabindex: -1 }, html("b", {}, `${title}. `), text),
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
