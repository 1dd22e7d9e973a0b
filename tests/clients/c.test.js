// The C library, from C programs. They run under valgrind where it is installed.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { RELEASE, file, freshModel, onPath } from "./harness.js";

const VALGRIND = ["valgrind", "--quiet", "--leak-check=full", "--error-exitcode=99"];

function run(source, ...args) {
  const program = file(basename(source, ".c"));
  const flags = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-Iclients/c/include"];
  const library = [`-L${RELEASE}`, `-Wl,-rpath,${RELEASE}`, "-lsandtable_c"];
  execFileSync("cc", [...flags, source, "-o", program, ...library]);
  const [command, ...rest] = [...(onPath("valgrind") ? VALGRIND : []), program, ...args];
  return spawnSync(command, rest, { encoding: "utf8" });
}

test("valgrind is there to look for leaks", { skip: !onPath("valgrind") }, () => {
  const leak = file("leak.c", "#include <stdlib.h>\nint main(void) { return !malloc(9); }\n");
  assert.equal(run(leak).status, 99);
});

test("the example plays a game with a fresh model, and with the one that ships for battles", () => {
  for (const model of [freshModel(), "models/pretrained/battle.safetensors"]) {
    const { status, stdout, stderr } = run("clients/c/examples/play.c", model, "3");
    assert.deepEqual([status, stderr], [0, ""]);
    assert.match(stdout, /^over in turn \d+: \{"winner":/);
  }
});

test("a damaged model is an error", () => {
  const bytes = readFileSync(freshModel());
  bytes[bytes.length - 100] ^= 1;
  const { status, stderr } = run("clients/c/examples/play.c", file("damaged.safetensors", bytes));
  assert.equal(status, 1, stderr);
  assert.match(stderr, /do not match their checksum/);
});

test("null pointers, bad UTF-8 and junk are errors, and the server goes on", () => {
  const { status, stdout, stderr } = run("tests/clients/misuse.c");
  assert.deepEqual([status, stderr], [0, ""]);
  const replies = stdout.trimEnd().split("\n");
  const causes = [
    "server is null",
    "message is null",
    "not UTF-8",
    "server is null",
    "bytes are null",
    "not a safetensors",
    "cut off",
    "too large",
  ];
  causes.forEach((cause, nth) =>
    assert.match(JSON.parse(replies[nth]).error.message, RegExp(cause)),
  );
  assert.deepEqual([replies[8], JSON.parse(replies[9]).result.name], ["", "sandtable"]);
});
