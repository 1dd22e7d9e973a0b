// The C# package, and the example that is trained through it and then plays with no server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { RELEASE, file, freshModel, onPath, sandtable } from "./harness.js";

const options = { skip: !onPath("dotnet") && "there is no .NET SDK" };

const dotnet = (...args) =>
  execFileSync("dotnet", args, {
    env: { ...process.env, LD_LIBRARY_PATH: RELEASE, DYLD_LIBRARY_PATH: RELEASE },
    encoding: "utf8",
  });

const make = (verb, project) => {
  const places = ["--artifacts-path", file("built"), "--output", file("out")];
  dotnet(verb, project, "--configuration=Release", "--disable-build-servers", ...places);
};

test("the package passes its tests, and is packed", options, () => {
  make("build", "clients/csharp/Tests");
  assert.equal(dotnet(file("out/Tests.dll"), freshModel()).match(/^ok: /gm).length, 6);
  make("pack", "clients/csharp/Sandtable");
  assert.ok(existsSync(file("out/Sandtable.0.1.0.nupkg")));
});

test("the C# game trains, and its model plays with no server", options, () => {
  make("build", "examples/fronts");
  const game = file("out/Fronts.dll");
  const env = `cmd:dotnet '${game}'`;
  assert.deepEqual(JSON.parse(sandtable("check", env, "--json")).notes, []);
  sandtable("train", "--env", env, "--decisions", "150000", "--out", "fronts-run");
  const told = dotnet(game, file("fronts-run/model.safetensors"));
  assert.ok(Number(told.match(/scores ([\d.]+)%/)[1]) > 60, told);
});
