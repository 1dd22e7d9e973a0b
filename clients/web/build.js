// Builds the package and the static page into `dist/`.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { declarations } from "./types.js";

const TARGET = "wasm32-unknown-unknown";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const cargo = (/** @type {string} */ line) =>
  execFileSync("cargo", line.split(" "), {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
const dist = (name = "") => `clients/web/dist/${name}`;

// WASM_RUSTC names a compiler that has the target, if the usual one cannot be given it.
if (process.env.WASM_RUSTC) process.env.RUSTC = process.env.WASM_RUSTC;
else spawnSync("rustup", ["--quiet", "target", "add", TARGET]);
cargo(`build --locked --profile web --target ${TARGET} --package sandtable-web`);
const { target_directory, packages } = JSON.parse(cargo("metadata --format-version 1 --no-deps"));
const { version, description, license } = packages.find(
  (/** @type {{ name: string }} */ { name }) => name === "sandtable-web",
);

rmSync(dist(), { recursive: true, force: true });
mkdirSync(dist());
cpSync("page/src", dist(), { recursive: true, filter: (path) => !/\.(rs|ts)$/.test(path) });
for (const name of ["main.js", "sandtable.js", "worker.js"])
  cpSync(`clients/web/${name}`, dist(name));
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(name, dist(name));
cpSync(`${target_directory}/${TARGET}/web/sandtable_web.wasm`, dist("sandtable.wasm"));

writeFileSync(
  dist("protocol.d.ts"),
  await declarations(readFileSync("protocol/schema.json", "utf8")),
);
const manifest = {
  name: "sandtable",
  version,
  description,
  license,
  type: "module",
  exports: { ".": "./sandtable.js", "./protocol": { types: "./protocol.d.ts" }, "./*": "./*" },
  imports: { "#protocol": { types: "./protocol.d.ts" } },
};
writeFileSync(dist("package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
const { ESNext } = ts.ScriptTarget;
const options = { allowJs: true, declaration: true, emitDeclarationOnly: true, target: ESNext };
ts.createProgram([dist("sandtable.js")], { ...options, module: ts.ModuleKind.NodeNext }).emit();
console.log(`Built ${dist()}`);
