// The C# example, which is trained as an outside game and then plays through the C library.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { RELEASE, file, onPath, sandtable } from "./harness.js";

test("the C# game trains, and its model plays with no server", { skip: !onPath("dotnet") }, () => {
  const build = ["build", "examples/fronts", "--configuration=Release", "--disable-build-servers"];
  execFileSync("dotnet", [...build, "--artifacts-path", file("built"), "--output", file("fronts")]);
  const game = file("fronts/Fronts.dll");
  const env = `cmd:dotnet '${game}'`;
  assert.deepEqual(JSON.parse(sandtable("check", env, "--json")).notes, []);
  sandtable("train", "--env", env, "--decisions", "400000", "--out", "fronts-run");

  const told = execFileSync("dotnet", [game, file("fronts-run/model.safetensors")], {
    env: { ...process.env, LD_LIBRARY_PATH: RELEASE, DYLD_LIBRARY_PATH: RELEASE },
    encoding: "utf8",
  });
  assert.ok(Number(told.match(/scores ([\d.]+)%/)[1]) > 60, told);
});
