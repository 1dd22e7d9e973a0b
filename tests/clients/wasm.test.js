// The WebAssembly package, held against native code.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Sandtable } from "../../clients/web/dist/sandtable.js";
import { DIST, file, freshModel, native } from "./harness.js";

/** Plays `agent` against `scripted` on both. Gives how many probabilities it compared. */
async function compare(nativeCall, wasm, start, agent) {
  const both = async (method, params) => {
    const result = await nativeCall(method, params);
    assert.deepEqual(wasm.call(method, params), result, method);
    return result;
  };
  let status = await both("new_game", start);
  let compared = 0;
  for (let seed = 0; !status.outcome; seed++) {
    const seat = { id: status.id, side: status.awaits[0] };
    const { view } = await both("view", seat);
    const { orders } = await both("decide", { view, seed, agent: "scripted" });
    const request = { view, seed, agent, explain: true };
    const [expected, found] = [await nativeCall("decide", request), wasm.call("decide", request)];
    for (const [nth, { choice, probabilities }] of expected.decisions.entries()) {
      for (const [label, chance] of Object.entries(probabilities)) {
        const gap = Math.abs(chance - (found.decisions[nth].probabilities[label] ?? 0));
        assert.ok(gap < 1e-4, `${label}: ${gap}`);
        compared++;
      }
      // After a draw that fell the other way, the two are no longer asked the same thing.
      if (choice !== found.decisions[nth].choice) break;
    }
    status = await both("submit", {
      ...seat,
      orders: seat.side === "blue" ? expected.orders : orders,
    });
  }
  await both("save", { id: status.id });
  return compared;
}

for (const game of ["tactical", "battle", "campaign"]) {
  test(`${game} games and probabilities are those of native code`, async (t) => {
    const [call, wasm] = [native(t), await Sandtable.open()];
    let compared = 0;
    for (const [seed, size] of ["small", "medium", "varied"].entries()) {
      const start = { game, scenario: `generated:${size}`, seed: seed * 2 ** 40 + 1 };
      compared += await compare(call, wasm, start, "neural");
    }
    assert.ok(compared > 50);
  });
}

test("a model fresh from train plays as in native code", async (t) => {
  const [call, wasm, bytes] = [native(t), await Sandtable.open(), readFileSync(freshModel())];
  const loaded = wasm.loadModel(bytes);
  assert.deepEqual(loaded, await call("load_model", { bytes: bytes.toString("base64") }));
  assert.ok((await compare(call, wasm, { seed: 5 }, loaded.agent)) > 1000);
});

test("bad input is an error, and the server goes on", async () => {
  const wasm = await Sandtable.open(readFileSync(`${DIST}/sandtable.wasm`));
  const damaged = readFileSync(freshModel()).subarray(0, 9000);
  assert.throws(() => wasm.loadModel(damaged), {
    name: "SandtableError",
    code: -32602,
    message: /cut off/,
  });
  assert.throws(() => wasm.call("new_game", { scenario: "waterlo" }), /unknown scenario/);
  assert.match(wasm.answer(""), /not JSON/);
  assert.match(wasm.answer("[".repeat(100_000)), /not JSON/);
  assert.equal(wasm.answer('{"jsonrpc": "2.0", "method": "hello"}'), "");
  assert.equal(wasm.call("hello", {}).name, "sandtable");
});

test("search stops when its time is up", async () => {
  const wasm = await Sandtable.open();
  const { view } = wasm.call("view", { id: wasm.call("new_game", {}).id, side: "blue" });
  const orders = (params) => wasm.call("decide", { view, ...params }).orders;
  assert.deepEqual(orders({ agent: "search", time_ms: 0 }), orders({ agent: "scripted" }));
  assert.notDeepEqual(orders({ agent: "search" }), orders({ agent: "scripted" }));
});

test("the file is under 2.5 MB gzipped, with its models", () => {
  assert.ok(gzipSync(readFileSync(`${DIST}/sandtable.wasm`)).length < 2.5e6);
});

test("the manual's example runs, and the package's types catch a mistake in it", () => {
  const [, example] = /```js\n([^]*?)```/.exec(readFileSync("docs/clients.md", "utf8"));
  mkdirSync(file("node_modules"));
  symlinkSync(DIST, file("node_modules/sandtable"));
  freshModel();
  const printed = execFileSync("node", [file("example.mjs", example)], {
    cwd: file("."),
    encoding: "utf8",
  });
  assert.match(printed, /winner/);

  const check = (text) => {
    const options = [
      "--ignoreConfig",
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "--types",
      "node",
    ];
    const args = [
      "tsc",
      ...options,
      "--typeRoots",
      "node_modules/@types",
      file("example.mts", text),
    ];
    return spawnSync("npx", args, { encoding: "utf8" }).stdout;
  };
  assert.equal(check(example), "");
  assert.match(check(example.replace("seed:", "sead:")), /'sead' does not exist/);
});

test("the model of an outside game acts as it does in native code", async (t) => {
  const [call, wasm] = [native(t), await Sandtable.open()];
  const model = readFileSync("tests/outside-1/run/model.safetensors");
  const { agent } = await call("load_model", { bytes: model.toString("base64") });
  assert.deepEqual(wasm.loadModel(model), { agent, game: "pebbles" });
  const actions = [1, 2, 3].map((takes) => [takes / 4, takes === 2]);
  const request = { agent, global: [0.5], actions, seed: 1 };
  const [expected, found] = [await call("act", request), wasm.call("act", request)];
  assert.equal(found.action, expected.action);
  expected.probabilities.forEach((it, row) =>
    assert.ok(Math.abs(it - found.probabilities[row]) < 1e-4),
  );
});
