// The size of the built WebAssembly file, and how long it takes to decide a turn.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** The armies of a large map have met by then. */
const TURNS = 12;

/** @type {import("./sandtable.js")} */
const { Sandtable } = await import(new URL("dist/sandtable.js", import.meta.url).href);
const wasm = readFileSync(new URL("dist/sandtable.wasm", import.meta.url));
const server = await Sandtable.open(wasm);

/**
 * The milliseconds of at least so many `turns`, in which the side has at least so many `units`.
 * @param {{ agent: string, scenario: string, units: number, turns: number }} trial
 */
function time({ agent, scenario, units, turns }) {
  const times = [];
  for (let seed = 0; times.length < turns; seed++) {
    let status = server.call("new_game", { scenario, seed });
    while (status.turn <= TURNS && !status.outcome) {
      const seat = { id: status.id, side: status.awaits[0] };
      const { view } = server.call("view", seat);
      const start = performance.now();
      const { orders } = server.call("decide", { view, seed, agent });
      const taken = performance.now() - start;
      const army = /** @type {import("#protocol").TacticalView} */ (view)[seat.side]?.units ?? [];
      if (army.length >= units) times.push(taken);
      status = server.call("submit", { ...seat, orders });
    }
    server.call("close", { id: status.id });
  }
  return times;
}

/** @param {number[]} times */
function summary(times) {
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.99].map((share) => times[Math.floor(share * times.length)]);
  return `median ${median.toFixed(1)} ms, 99% within ${slow.toFixed(1)} ms`;
}

const [first, ...rest] = time({
  agent: "neural",
  scenario: "generated:large",
  units: 30,
  turns: 200,
});
const searches = time({ agent: "expert", scenario: "generated", units: 1, turns: 200 });
console.log(`sandtable.wasm: ${wasm.length} bytes, or ${gzipSync(wasm).length} gzipped`);
console.log(`neural for 30 units or more: ${summary(rest)}`);
console.log(`the first, with the code not yet compiled: ${first.toFixed(1)} ms`);
console.log(`expert on medium maps: ${summary(searches)}`);
