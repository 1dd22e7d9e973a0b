// The page on a static host, where WebAssembly answers in place of a server. The address may name a
// game: `?game=battle&scenario=waterloo&side=red&against=hard&seed=1`.

import { freshSeed } from "./game.js";
import { play } from "./play.js";
import { caller } from "./rpc.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @param {string} message @returns {Promise<string>} */
const answer = (message) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(message, [port2]);
  });

const { game, scenario, side, against, seed } = Object.fromEntries(
  new URLSearchParams(location.search),
);
const launch = {
  id: location.search,
  game,
  scenario,
  seed: seed ? Number(seed) : freshSeed(),
  side: /** @type {"blue" | "red"} */ (side?.toLowerCase() ?? "blue"),
  agentSeed: freshSeed(),
  against: against ? { label: against, agent: against } : undefined,
};
await play(caller(answer), game || scenario || against || seed ? launch : undefined).catch(
  (error) => {
    document.body.textContent = `The game cannot start: ${error.message}`;
  },
);
