// The Godot add-on, through its demo in Godot 3 with no window.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { RELEASE, file, freshModel, onPath } from "./harness.js";

const options = { skip: !onPath("godot3-server") && "there is no Godot 3", timeout: 120_000 };

/** The demo, with what it has printed and the number of its server. */
function start(t, variables = {}) {
  cpSync("clients/godot", file("godot"), { recursive: true });
  const env = { ...process.env, HOME: file("godot"), SANDTABLE: join(RELEASE, "sandtable") };
  const args = ["--path", file("godot"), "--script", resolve("tests/clients/godot_player.gd")];
  const child = spawn("stdbuf", ["-oL", "godot3-server", ...args], {
    env: { ...env, SANDTABLE_MODEL: freshModel(), ...variables },
  });
  t.after(() => child.kill("SIGKILL"));
  const demo = { child, printed: "", ended: once(child, "exit") };
  for (const pipe of [child.stdout, child.stderr])
    pipe.on("data", (text) => (demo.printed += text));
  demo.says = async (pattern) => {
    while (!pattern.test(demo.printed)) await sleep(10, null, { signal: t.signal });
    return demo.printed.match(pattern);
  };
  demo.server = async () => Number((await demo.says(/ in (\d+)\n/))[1]);
  return demo;
}

/** One that nobody has waited for yet is gone too. */
function isRunning(process) {
  try {
    return !/\) Z/.test(readFileSync(`/proc/${process}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("a whole game is played against the model, and no server is left", options, async (t) => {
  const demo = start(t);
  await demo.says(/^(over|failed): .*\n/m);
  assert.match(
    demo.printed,
    /turn 1 against model:1 .*\norders: 3\nturn 2.*over: (red|blue) wins/s,
  );
  assert.doesNotMatch(demo.printed, /SCRIPT ERROR|Parse Error/);
  await demo.ended;
  assert.ok(!isRunning(await demo.server()));
});

test(
  "a game that is killed takes its server along, and leaves another's alone",
  options,
  async (t) => {
    const demos = [0, 1].map(() => start(t, { LINGER: 100_000 }));
    const [killed, other] = await Promise.all(demos.map((demo) => demo.server()));
    assert.ok(isRunning(killed));
    demos[0].child.kill("SIGKILL");
    while (isRunning(killed)) await sleep(10, null, { signal: t.signal });
    assert.ok(isRunning(other));
  },
);

test("a missing program, a bad model and a dead server are each reported", options, async (t) => {
  await start(t, { SANDTABLE: "no-such-program" }).says(/failed: cannot run no-such-program/);
  await start(t, { SANDTABLE_MODEL: "none.safetensors" }).says(/failed: cannot read the model/);
  const junk = start(t, { SANDTABLE_MODEL: file("junk.safetensors", "no model at all") });
  await junk.says(/failed: the model was refused/);
  assert.doesNotMatch(junk.printed, /turn 1/);
  const demo = start(t, { LINGER: 500 });
  process.kill(await demo.server(), "SIGKILL");
  await demo.says(/failed: the server has stopped/);
});
