// What the clients' tests share: the built command, a fresh model, a browser and servers.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const RELEASE = resolve(process.env.CARGO_TARGET_DIR ?? "target", "release");
export const DIST = resolve("clients/web/dist");
export const ATTACK = "<img src=x onerror=alert(1)>";
const COMMAND = join(RELEASE, "sandtable");

const folder = mkdtempSync(join(tmpdir(), "sandtable-"));
const children = [];
let browser;
after(async () => {
  // A test's later hooks are skipped when one fails.
  children.forEach((child) => child.kill());
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** The path of a scratch file, which is written if `contents` are given. */
export function file(name, contents) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export const sandtable = (...args) =>
  execFileSync(COMMAND, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });

export const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((place) => join(place, name))
    .find(existsSync);

/** A tactical model, straight from a short `train`. */
export function freshModel() {
  const model = file("run/model.safetensors");
  if (!existsSync(model)) {
    sandtable("train", "--decisions", "30000", "--scenario", "generated:small", "--out", "run");
  }
  return model;
}

/** Starts the command for the length of a test, and gives the lines that it prints. */
function start(test, args) {
  const child = spawn(COMMAND, args, { cwd: folder, stdio: ["pipe", "pipe", "inherit"] });
  children.push(child);
  test.after(() => child.kill());
  return { child, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
}

/** The protocol, answered by native code. */
export function native(test) {
  const { child, lines } = start(test, ["serve"]);
  return async (method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    const { result, error } = JSON.parse((await lines.next()).value);
    assert.equal(error, undefined);
    return result;
  };
}

/** The address of `sandtable play`. */
export async function play(test, ...args) {
  const { lines } = start(test, ["play", "--no-open", "--json", "--seed", "1", ...args]);
  return JSON.parse((await lines.next()).value).url;
}

/** The same for a server that can be restarted on its port. */
export async function restartable(test, ...args) {
  let child;
  const launch = async (port) => {
    const server = start(test, ["play", "--no-open", "--json", "--port", port, ...args]);
    child = server.child;
    return JSON.parse((await server.lines.next()).value);
  };
  const { url, port } = await launch("0");
  const restart = async () => {
    child.kill();
    await once(child, "exit");
    await launch(String(port));
  };
  return { url, restart };
}

/** The address of the built page on a host that only hands out files, in a folder of its own. */
export async function staticHost(test) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace("/game/", "");
    const path = join(DIST, name || "index.html");
    if (request.method !== "GET" || !existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" });
    response.end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/game/`;
}

/** Opens a page. The test fails on any console error or alert, or any request to another place. */
export async function open(test, url, viewport = { width: 1440, height: 900 }, hasTouch = false) {
  const found = ["chromium", "chromium-browser", "google-chrome"].map(onPath).find(Boolean);
  browser ??= await chromium.launch({ executablePath: process.env.CHROMIUM ?? found });
  const page = await browser.newPage({ viewport, hasTouch });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    const isOwn = [url.split("?")[0], "data:", "blob:"].some((own) =>
      request.url().startsWith(own),
    );
    if (!isOwn) faults.push(`request: ${request.url()}`);
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Clicks the middle of what a selector finds on the map. */
export async function clickOn(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

/** Clicks the main button, skips the animation, and waits until orders are due or the game is over. */
export async function send(page) {
  const main = page.locator("footer .primary");
  await main.click();
  for (;;) {
    await main.filter({ hasNotText: "Waiting" }).waitFor();
    const label = await main.textContent();
    if (!/^(Skip|Continue|Waiting)/.test(label)) return label;
    // The button may change under the click, so it is pressed only if it is still the same one.
    await main.evaluate((button) => /^(Skip|Continue)/.test(button.textContent) && button.click());
  }
}

/** Takes the adviser's orders, and sends them. */
export async function followAdvice(page) {
  await button(page, "Hint").click();
  await button(page, "Follow the advice").click();
  return send(page);
}

/** The scout sees the infantry, and not the artillery. */
export const ford = (name = "Scouts", layout = "odd-r") =>
  file(
    `ford-${layout}.toml`,
    `name = ${JSON.stringify(`The ford of ${name}`)}
    turns = 4
    layout = "${layout}"
    map = [". . . . . ~ . . . .", "= = = = = b = = u .", ". f . . . ~ . . . ."]
    objectives = [{ at = [8, 1], held_by = "red" }]
    blue.units = [{ type = "cavalry", at = [1, 1], name = ${JSON.stringify(name)} }, { type = "engineer", at = [0, 0] }]
    red.units = [{ type = "infantry", at = [4, 1] }, { type = "artillery", at = [9, 2] }]`,
  );

export const shows = (page, text) => page.getByText(text).first().waitFor();

export async function saved(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save").click(),
  ]);
  await download.saveAs(file("saved.json"));
  return JSON.parse(readFileSync(file("saved.json"), "utf8"));
}

export const load = (page, path) => page.locator("input[type=file]").setInputFiles(path);
