// The size of the built WebAssembly file, and how long it takes to decide a turn for 30 units.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const UNITS = 30;
/** The armies of a large map have met by then. */
const TURNS = 12;

/** @type {import("./sandtable.js")} */
const { Sandtable } = await import(new URL("dist/sandtable.js", import.meta.url).href);
const wasm = readFileSync(new URL("dist/sandtable.wasm", import.meta.url));
const server = await Sandtable.open(wasm);

const times = [];
for (let seed = 0; times.length < 200; seed++) {
  let status = server.call("new_game", { scenario: "generated:large", seed });
  while (status.turn <= TURNS && !status.outcome) {
    const seat = { id: status.id, side: status.awaits[0] };
    const { view } = server.call("view", seat);
    const start = performance.now();
    const { orders } = server.call("decide", { view, seed });
    const time = performance.now() - start;
    const army = /** @type {import("#protocol").TacticalView} */ (view)[seat.side]?.units ?? [];
    if (army.length >= UNITS) times.push(time);
    status = server.call("submit", { ...seat, orders });
  }
  server.call("close", { id: status.id });
}

const [first, ...rest] = times;
rest.sort((a, b) => a - b);
const [median, slow] = [0.5, 0.99].map((share) => rest[Math.floor(share * rest.length)].toFixed(1));
console.log(`sandtable.wasm: ${wasm.length} bytes, or ${gzipSync(wasm).length} gzipped`);
console.log(`decide for ${UNITS} units or more: median ${median} ms, 99% within ${slow} ms`);
console.log(`the first, with the code not yet compiled: ${first.toFixed(1)} ms`);
