// The page, in a real browser.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  ATTACK,
  button,
  clickOn,
  file,
  followAdvice,
  ford,
  freshModel,
  load,
  open,
  play,
  sandtable,
  saved,
  send,
  shows,
  staticHost,
} from "./harness.js";

test("a tactical turn is played by clicking, with reach, odds, fog and undo", async (t) => {
  const page = await open(t, await play(t, "--scenario", ford(), "--against", "idle"));
  await shows(page, "You command blue");
  assert.equal(await page.locator(".piece.red").count(), 1);

  await clickOn(page, "[data-piece='0'] .body");
  await page.locator(".reach").first().waitFor();
  // Cavalry's 9 × 1.2 against infantry's 10 × 1.2.
  assert.equal(await page.locator(".tag.odds").textContent(), "1:1.1");
  await clickOn(page, "[data-at='2,0'] .reach");
  await shows(page, "✓ Move to [2, 0]");
  await clickOn(page, "[data-piece='0'] .body");
  await clickOn(page, "[data-piece='1'] .body");
  await shows(page, "✓ Attack Infantry 1");
  await button(page, "Undo").click();
  await shows(page, "✓ Move to [2, 0]");
  await clickOn(page, "[data-piece='0'] .body");
  await clickOn(page, "[data-piece='1'] .body");

  await button(page, "End turn").click();
  await shows(page, /^Step \d+$/);
  await shows(page, "Turn 2 of 4");
  await shows(page, /Blue's Scouts fires on red's Infantry 1: does \d+%/);
  assert.deepEqual((await saved(page)).submissions[0].orders, [
    { unit: 0, order: "attack", target: 1 },
  ]);
});

for (const layout of ["even-r", "odd-q", "even-q"]) {
  test(`the hexes that a unit reaches in one step are drawn around it, in ${layout}`, async (t) => {
    const text = readFileSync(ford("Scouts", layout), "utf8").replace(
      'name = "Scouts"',
      "speed = 1.1",
    );
    const level = text.replace(
      /map = .*/,
      `map = ${JSON.stringify(Array(3).fill(".".repeat(10)))}`,
    );
    const page = await open(t, await play(t, "--scenario", file("step.toml", level)));
    await clickOn(page, "[data-piece='0'] .body");
    await page.locator(".reach").first().waitFor();
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const [x, y] = middle(await page.locator(".selected").boundingBox());
    const boxes = await Promise.all(
      (await page.locator(".reach").all()).map((hex) => hex.boundingBox()),
    );
    const gaps = boxes.map(middle).map(([a, b]) => Math.hypot(a - x, b - y));
    assert.equal(gaps.length, 6);
    assert.ok(Math.max(...gaps) - Math.min(...gaps) < 1, String(gaps));
  });
}

test("a turn is played with the keyboard alone", async (t) => {
  const page = await open(t, await play(t, "--scenario", ford(), "--against", "idle"));
  await shows(page, "You command blue");
  for (const key of ["n", "ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  await shows(page, "1 turn to get there");
  for (const key of ["Enter", "n", "n", "d", "u", "e"]) await page.keyboard.press(key);
  await shows(page, "Turn 2 of 4");
  assert.deepEqual((await saved(page)).submissions[0].orders, [
    { unit: 0, order: "move", to: [2, 0] },
  ]);
});

test("a key that is held down, or a second press after Skip, sends no second turn", async (t) => {
  const page = await open(t, await play(t, "--scenario", ford(), "--against", "scripted:rush"));
  await shows(page, "You command blue");
  for (const key of ["n", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("e");
  await button(page, "Skip").waitFor();
  await page.keyboard.press("e");
  await button(page, "End turn").waitFor();
  await page.keyboard.down("e");
  await page.clock.resume();
  await page.locator("footer .primary[aria-disabled=false]").waitFor();
  await page.keyboard.down("e");
  assert.equal((await saved(page)).submissions.length, 2);
});

test("a battle's round is played by clicking, with its modifiers itemized", async (t) => {
  const page = await open(t, await play(t, "--scenario", "waterloo", "--against", "idle"));
  await page.getByRole("button", { name: /^Skirmish.*Fewer casualties/ }).hover();
  assert.match(
    await page.locator(".panel .ledger").textContent(),
    /Commander\+15\+16.*Position bonus\+2.*Skirmish\+/,
  );
  await page.getByRole("button", { name: /^Skirmish/ }).click();
  assert.ok(await button(page, "Fight").isDisabled());
  await page.getByRole("button", { name: /^All-out attack/ }).click();
  await send(page);
  await shows(page, "Round 4 of 20");
  assert.match(
    await page.locator(".log").textContent(),
    /Round 3.*Wellington: Skirmish.*Blücher: All-out attack.*Roll/,
  );
});

test("a campaign's day is played by clicking, and money is spent only once", async (t) => {
  const page = await open(t, await play(t, "--scenario", "siege-train"), {
    width: 400,
    height: 800,
  });
  await page.getByRole("button", { name: /^Raise 8 line infantry/ }).click();
  await page.getByRole("button", { name: /^Raise 3 light cavalry/ }).waitFor({ state: "detached" });
  await page.getByRole("button", { name: /^Marshal Orme/ }).click();
  await page.locator(".map").scrollIntoViewIfNeeded();
  await clickOn(page, "[data-at='2,5'] .reach");
  await send(page);
  await shows(page, "Day 2 of 12");
  await shows(page, "8 line infantry at [0, 5], ready on day 6");
  assert.equal((await saved(page)).submissions[0].orders.length, 2);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("an army boards a fleet and lands again", async (t) => {
  const page = await open(t, await play(t, "--scenario", "narrow-sea", "--against", "idle"));
  const armies = page.locator(".piece.blue");
  await page.getByRole("button", { name: /^Duke Aldric/ }).click();
  await button(page, "Join Admiral Maud").click();
  await send(page);
  assert.equal(await armies.count(), 2);
  await page.getByRole("button", { name: /^Duke Aldric/ }).click();
  await button(page, "Land…").click();
  await clickOn(page, ".aim");
  await shows(page, "✓ Duke Aldric: Land at");
  await send(page);
  assert.equal(await armies.count(), 3);
});

test("the victor of a battle chooses whether to pursue", async (t) => {
  const choices = [
    "--choose",
    "North=attack",
    "South=fighting-retreat",
    "--roll",
    "North=18",
    "South=3",
  ];
  sandtable("resolve", "even-duel", ...choices, "--save", "over.toml");
  const page = await open(t, await play(t, "--scenario", "even-duel"));
  await shows(page, "Round 1 of 20");
  await load(page, file("over.toml"));
  await page.getByRole("button", { name: /^Pursue/ }).click();
  await send(page);
  await shows(page, "Victory");
  assert.match(
    await page.locator(".banner").textContent(),
    /Blue holds the field.*: the enemy has retreated/,
  );
});

test("a force that breaks is told of, and a secret one is shown only to its own side", async (t) => {
  const force = (name, side, count, keys = "") =>
    `{ name = "${name}", side = "${side}", ${keys} elements = [{ type = "bowmen", count = ${count} }] },`;
  const late = "arrives = 3, secret = true,";
  const forces = [
    force("Picket", "blue", 1, "casualties = 60,"),
    force("Relief", "blue", 9, late),
    force("Host", "red", 9),
    force("Ambush", "red", 9, late),
  ];
  const scenario = file("picket.toml", `force = [${forces.join("")}]`);
  const page = await open(t, await play(t, "--scenario", scenario, "--against", "idle"));
  await shows(page, "Arrives in round 3, unknown to the enemy");
  await page.getByRole("button", { name: /^Reorganize/ }).click();
  await send(page);
  await shows(page, "Red holds the field: the enemy is destroyed.");
  assert.match(await page.locator(".log").textContent(), /Picket: Reorganize.*and breaks/);
  assert.doesNotMatch(await page.locator("body").innerText(), /Ambush/);
});

test("a campaign's order that comes to nothing is reported", async (t) => {
  const page = await open(t, await play(t, "--scenario", "narrow-sea", "--against", "idle"));
  await page.getByRole("button", { name: /^Admiral Maud/ }).click();
  await clickOn(page, "[data-at='13,4']");
  await send(page);
  assert.match(
    await page.locator(".log").textContent(),
    /The order of blue's Admiral Maud comes to nothing: it can get no nearer/,
  );
});

for (const scenario of ["crossroads", "tech-gap", "forced-march"]) {
  test(`${scenario} is played to its end, and then reviewed`, async (t) => {
    const page = await open(t, await play(t, "--scenario", scenario, "--against", "scripted:rush"));
    while (!(await followAdvice(page)).startsWith("Game over"));
    await shows(page, /^(Victory|Defeat|A draw)$/);
    if (scenario !== "crossroads")
      assert.match(await page.locator(".log").textContent(), /holds the field/);
    await saved(page);
    assert.match(sandtable("check", "saved.json"), /a valid saved game.*\nover in turn/);
    const [replay] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Save the replay").click(),
    ]);
    await replay.saveAs(file(`${scenario}/replay.json`));
    const shown = JSON.parse(sandtable("replay", `${scenario}/replay.json`, "--verify", "--json"));
    assert.deepEqual(shown.agents, { blue: "you", red: "scripted:rush" });
    await button(page, "Review the game").click();
    await button(page, "Next").waitFor();
    await shows(page, /The costliest turns|No turn cost much/);
    await button(page, "What would expert order?").click();
    await shows(page, "Expert would have ordered");
    await page.keyboard.press("End");
    await shows(page, /wins: |A draw/);
  });
}

test("the top of the dial is expert, which also gives the hints", async (t) => {
  const page = await open(t, await play(t, "--scenario", ford()));
  await shows(page, "You command blue");
  /** @type {string[]} */
  const asked = [];
  page.on("request", (request) => asked.push(request.postDataJSON()?.params?.agent));
  await button(page, "Hint").click();
  await button(page, "Follow the advice").waitFor();
  assert.deepEqual(asked.filter(Boolean), ["expert"]);
  await page.getByLabel("Difficulty").fill("130");
  assert.equal((await saved(page)).seat.against, "expert");
  const marks = await page.locator(".marks span").all();
  const [hard, expert] = await Promise.all(marks.slice(-2).map((mark) => mark.boundingBox()));
  assert.ok(hard.x + hard.width < expert.x);
});

test("a game survives a reload, a save and a bad file, with its dial and unsent orders", async (t) => {
  const page = await open(t, await play(t, "--scenario", ford(), "--side", "red"));
  await page.getByLabel("Difficulty").fill("30");
  await send(page);
  await page.locator(".map").focus();
  await page.keyboard.press("n");
  await page.keyboard.press("d");
  const before = await saved(page);
  assert.deepEqual(
    [before.seat.side, before.seat.against, before.seat.orders.length],
    ["red", "level:30", 1],
  );

  await page.reload();
  await shows(page, "✓ Defend");
  await button(page, "New game").click();
  await page.getByLabel("Battle").first().check();
  await button(page, "Start").click();
  await shows(page, "You have left a game unfinished");
  await load(page, file("cut.json", JSON.stringify({ ...before, turn: 3 })));
  await shows(page, "cut.json: it has been changed or cut off");
  await load(page, file("saved.json"));
  await shows(page, "✓ Defend");
  assert.deepEqual(await saved(page), before);
});

test("an outside bot plays, and the game goes on when it has failed", async (t) => {
  const script = file(
    "bot.mjs",
    `import { createInterface } from "node:readline";
    for await (const line of createInterface(process.stdin)) {
      const { id, method, params } = JSON.parse(line);
      if (params.view?.turn === 2) process.exit(1);
      const result = method === "hello" ? { name: "bot", protocol: 1, games: ["tactical"] } : { orders: [] };
      console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
    }`,
  );
  const page = await open(
    t,
    await play(t, "--scenario", ford(), "--against", `cmd:node ${script}`),
  );
  await send(page);
  await shows(page, "Turn 2 of 4");
  assert.match(await send(page), /^Try again/);
  await page.getByLabel("Opponent").selectOption("scripted");
  await send(page);
  await shows(page, "Turn 3 of 4");
});

test("on a static host, the page loads a fresh model and plays it", async (t) => {
  const page = await open(t, await staticHost(t));
  assert.equal(await page.getByLabel("Scenario").inputValue(), "river-crossing-even");
  await page.getByLabel("Scenario").selectOption("crossroads");
  await button(page, "Start").click();
  await shows(page, "Turn 1 of 14");
  await load(page, freshModel());
  await shows(page, "model.safetensors is now your opponent");
  await followAdvice(page);
  await shows(page, "Turn 2 of 14");
  const { seat, submissions } = await saved(page);
  assert.deepEqual([seat.against, submissions[1].side], [undefined, "red"]);
  await page.reload();
  await shows(page, "Turn 2 of 14");
  await page
    .locator(".log")
    .getByText(/^Turn 1/)
    .waitFor();
  assert.equal(await page.getByLabel("Opponent").inputValue(), "model.safetensors");
});

/** The address of the page of a recorded game. */
function replay(scenario) {
  rmSync(file("games"), { recursive: true, force: true });
  sandtable(
    "match",
    "neural",
    "scripted",
    "--scenario",
    scenario,
    "--games",
    "2",
    "--replays",
    "games",
  );
  sandtable("replay", "games/game-0000.json", "--html", "replay.html");
  return pathToFileURL(file("replay.html")).href;
}

/** Blue has nobody on the map in turn 1, and its one unit can leave in turn 2. */
const raid = () =>
  file(
    "raid.toml",
    `turns = 4
    briefing = ${JSON.stringify(`At dawn. ${ATTACK}`)}
    map = [". . . . . . . .", ". . . . . . . ."]
    rules.opportunity_fire = true
    objectives = [
      { at = [1, 0], points = 5, exit = "blue", name = ${JSON.stringify(ATTACK)} },
      { at = [7, 0], per_turn = true, only = "red", name = "Tower" },
    ]
    [blue]
    name = "Raiders"
    briefing = "Run for it."
    units = [{ type = "cavalry", at = [0, 0], name = "Scouts", arrives = 2, damage = 10 }]
    [red]
    name = ${JSON.stringify(ATTACK)}
    briefing = "Keep watch."
    units = [{ type = "infantry", at = [7, 0] }, { type = "armor", at = [7, 1], arrives = 4 }]`,
  );

test("a historical scenario is briefed, and its units arrive, leave and score", async (t) => {
  const page = await open(t, await play(t, "--scenario", raid(), "--against", "idle"));
  for (const text of [`At dawn. ${ATTACK}`, "Run for it.", "Opportunity fire"])
    await shows(page, text);
  for (const text of ["None of your units", "due in turn 4 at [7, 1]"]) await shows(page, text);
  assert.equal(await page.getByText("Keep watch.").count(), 0);
  assert.deepEqual(await page.locator(".entrance").allTextContents(), ["T2", "T4"]);

  await send(page);
  await shows(page, "Scouts arrives at [0, 0].");
  await shows(page, `${ATTACK} (red) 1 point, +1 a turn`);
  assert.deepEqual(await page.locator(".entrance").allTextContents(), ["T4"]);
  await clickOn(page, "[data-piece='0'] .body");
  await button(page, "Leave the map…").click();
  await clickOn(page, ".aim");
  await shows(page, `✓ Leave by ${ATTACK} [1, 0]`);
  await send(page);
  await shows(page, `Scouts leaves by ${ATTACK} [1, 0], and scores 4.5 for blue.`);
  await shows(page, "Raiders (blue) 4.5 points");
  assert.equal(
    await page.locator(".banner p").textContent(),
    "Blue's last fighting unit has left the map. The game is scored at once. " +
      "Blue wins: it has more points, 4.5 to 2.",
  );
  assert.equal(await page.locator(".piece.blue").count(), 0);
});

test("the reports say why an order came to nothing", async (t) => {
  const moat = file(
    "moat.toml",
    `turns = 3
    map = ". ~ . . . ."
    blue.units = [{ type = "infantry", at = [0, 0] }]
    red.units = [{ type = "infantry", at = [5, 0] }]`,
  );
  const page = await open(t, await play(t, "--scenario", moat, "--against", "idle"));
  await shows(page, "You command blue");
  for (const key of ["n", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await send(page);
  await shows(page, "Infantry 1 gives up “Move to [2, 0]”: it can get no nearer.");
});

test("a historical replay shows both briefings, and why it ended", async (t) => {
  const page = await open(t, replay(raid()));
  for (const text of ["Run for it.", "Keep watch."]) await shows(page, text);
  await button(page, "Next").click();
  await shows(page, "Scouts arrives at [0, 0].");
  await shows(page, "Red scores 1 for what it holds.");
  await page.keyboard.press("End");
  await shows(page, /^Blue's last fighting unit has left the map/);
});

test("a replay opens from a file, with a timeline and either side's view", async (t) => {
  const page = await open(t, replay(ford()));
  const pieces = () =>
    Promise.all([".piece.blue", ".piece.red"].map((side) => page.locator(side).count()));
  await shows(page, "Turn 1 of 4");
  assert.deepEqual(await pieces(), [2, 2]);
  await page.getByLabel("View").selectOption("blue");
  assert.deepEqual(await pieces(), [2, 1]);
  await page.getByLabel("View").selectOption("red");
  assert.deepEqual(await pieces(), [1, 2]);
  await button(page, "Next").click();
  await shows(page, "Turn 2 of 4");
  await page.getByLabel("Timeline").fill("4");
  await shows(page, /(Blue|Red) wins: /);
});

for (const scenario of ["waterloo", "forced-march"]) {
  test(`a replay of ${scenario} plays to its end`, async (t) => {
    const page = await open(t, replay(scenario));
    await page.getByLabel("Speed").selectOption("4");
    await button(page, "Next").click();
    await button(page, "Play").click();
    await page.locator(".banner h2").waitFor({ timeout: 120_000 });
    assert.match(await page.locator(".log").textContent(), /holds the field/);
  });
}

test("markup in a name shows as text in every page", async (t) => {
  const isText = async (page) => {
    await shows(page, ATTACK);
    assert.equal(await page.locator("img").count(), 0);
  };
  const scenario = ford(`${ATTACK}</script><!--<script>`);
  const game = await open(
    t,
    await play(t, "--scenario", scenario, "--against", `${ATTACK.replaceAll("=", " ")}=idle`),
  );
  await clickOn(game, "[data-piece='0'] .body");
  assert.match(await game.locator(".card h3").textContent(), /<img src=x onerror=alert\(1\)>/);
  await clickOn(game, "[data-piece='1'] .body");
  await send(game);
  assert.match(await game.locator(".log").textContent(), /<img src=x/);
  await isText(game);

  const named = JSON.stringify(ATTACK);
  const force = (side, name) =>
    `[[force]]\nname = ${name}\nside = "${side}"\nelements = [{ type = "bowmen", name = ${named} }]\n`;
  const battle = await open(
    t,
    await play(t, "--scenario", file("duel.toml", force("blue", named) + force("red", '"South"'))),
  );
  await followAdvice(battle);
  await isText(battle);

  const replayed = await open(t, replay(scenario));
  await replayed.keyboard.press("End");
  await button(replayed, "As text").click();
  await isText(replayed);

  const model = file(`${ATTACK}.safetensors`, readFileSync(freshModel()));
  sandtable("tournament", model, "idle", "--scenario", scenario, "--games", "2", "--out", "league");
  sandtable(
    "train",
    "--scenario",
    scenario,
    "--opponent",
    model,
    "--decisions",
    "1",
    "--out",
    "named",
  );
  for (const report of ["league/standings.html", "named/report.html"]) {
    await isText(await open(t, pathToFileURL(file(report)).href));
  }
});
