// The page as somebody meets it who has read no manual.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  clickOn,
  file,
  ford,
  freshModel,
  load,
  open,
  play,
  restartable,
  sandtable,
  saved,
  send,
  shows,
} from "./harness.js";

const PHONE = { width: 390, height: 720 };

const begin = async (t, scenario, ...more) => {
  const page = await open(t, await play(t, "--scenario", scenario, "--against", "idle", ...more));
  await page.locator("footer .primary").filter({ hasNotText: "Waiting" }).waitFor();
  return page;
};

const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

const text = (page, selector) => page.locator(selector).first().innerText();

/** Whether nothing hides it, with nothing scrolled. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test("a game, Load and New game all outlive a restart of the server, and a reload after it", async (t) => {
  const server = await restartable(t, "--scenario", ford());
  const page = await open(t, server.url);
  const restart = async () => {
    await page.locator("footer .primary[aria-disabled=false]", { hasText: "End turn" }).waitFor();
    await server.restart();
  };
  await shows(page, "You command blue");
  await load(page, freshModel());
  await shows(page, "is now your opponent");
  await send(page);
  await saved(page);
  await restart();
  await send(page);
  await shows(page, "Turn 3 of 4");

  await restart();
  await load(page, file("saved.json"));
  await shows(page, "Turn 2 of 4");
  await page.reload();
  await shows(page, "Turn 2 of 4");
  assert.equal(await page.getByLabel("Opponent").inputValue(), "model.safetensors");

  await restart();
  await button(page, "New game").click();
  await button(page, "Start").click();
  await shows(page, "Turn 1 of");
  await send(page);
  await shows(page, /Turn 2 of \d\d/);
  await restart();
  await page.reload();
  await button(page, "Go back to it").click();
  await shows(page, /Turn 2 of \d\d/);
  assert.equal(await page.getByLabel("Opponent").inputValue(), "model.safetensors");
});

test("a game that was saved against a model asks for it", async (t) => {
  const first = await begin(t, ford());
  await load(first, freshModel());
  await shows(first, "is now your opponent");
  await saved(first);
  const page = await begin(t, "crossroads");
  await load(page, file("saved.json"));
  await shows(page, "This game was played against model.safetensors");
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Load that model").click(),
  ]);
  await picker.setFiles(freshModel());
  await shows(page, "Turn 1 of 4");
  assert.equal(await page.getByLabel("Opponent").inputValue(), "model.safetensors");
});

test("advice leaves the player's orders alone, and each order can be taken back", async (t) => {
  const page = await begin(t, "crossroads");
  const orders = async () => (await saved(page)).seat.orders;
  await press(page, "n", "ArrowUp", "Enter");
  const [own] = await orders();
  await button(page, "Hint").click();
  await button(page, "Follow the advice").click();
  const all = await orders();
  assert.deepEqual([all[0], all.length > 3], [own, true]);
  await button(page, "Undo").click();
  assert.deepEqual(await orders(), all.slice(0, -1));
  await page
    .getByRole("button", { name: /^Withdraw/ })
    .first()
    .click();
  assert.deepEqual(await orders(), all.slice(1, -1));
});

test("N goes on to the next unit that has no orders", async (t) => {
  const page = await begin(t, "crossroads");
  await press(page, "n", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "n", "n", "d", "p");
  assert.match(await text(page, ".card h3"), / 2$/);
  await press(page, "d", "n");
  assert.match(await text(page, ".card h3"), / 4$/);
});

test("no shortcut fires in a control", async (t) => {
  const page = await begin(t, ford());
  await page.getByLabel("Opponent").focus();
  await press(page, "s", "e");
  assert.equal((await saved(page)).submissions.length, 0);
});

test("the arrows work on first load, after a hint, and after a click in a replay", async (t) => {
  const page = await begin(t, ford());
  await press(page, "ArrowRight");
  assert.match(await text(page, ".caption"), /\[6, 1\]/);
  await press(page, "h");
  await button(page, "Follow the advice").waitFor();
  await press(page, "ArrowUp");
  assert.match(await text(page, ".caption"), /\[6, 0\]/);

  sandtable("match", "idle", "idle", "--scenario", ford(), "--games", "2", "--replays", "still");
  await load(page, file("still/game-0000.json"));
  await button(page, "Next").waitFor();
  await clickOn(page, "[data-piece='0'] .body");
  await press(page, "ArrowRight");
  await shows(page, "Turn 2 of 4");
});

test("the first screen says how to win, and Help explains odds and bridges", async (t) => {
  const goals = {
    siege:
      /To win as blue, hold flags worth more than red does at the end of turn 20.*at once with 100%/,
    waterloo: /To win as blue, hold the field/,
    "forced-march": /at the end of day/,
  };
  for (const [scenario, goal] of Object.entries(goals)) {
    const page = await open(t, await play(t, "--scenario", scenario), PHONE);
    assert.ok(await isInSight(page.getByText(goal)));
    await button(page, "Help").click();
    assert.match(await text(page, "dialog"), /The goal.*The odds on an enemy.*To build a bridge/s);
  }
});

test("a demolition that is held up, and a draw, each say why", async (t) => {
  const bridge = `turns = 2
    map = "= b = . . . . . . . ."
    blue.units = [{ type = "engineer", at = [0, 0] }, { type = "infantry", at = [1, 0] }]
    red.units = [{ type = "infantry", at = [10, 0] }]`;
  const page = await begin(t, file("bridge.toml", bridge));
  await press(page, "n");
  await button(page, "Demolish…").click();
  await clickOn(page, ".aim");
  await send(page);
  await shows(page, /Blue's Engineer 1 .*stands on the bridge/);
  await send(page);
  assert.match(
    await text(page, ".banner"),
    /A draw.*both sides have 0 points, and their losses are equal/s,
  );
});

test("in a campaign so do a demolition and recruits that wait, and a hex has this game's numbers", async (t) => {
  const army = (name, column, type) =>
    `{ commander = "${name}", at = [${column}, 0], elements = [{ type = "${type}", count = 4 }] }`;
  const campaign = `game = "campaign"
    turns = 9
    rules.raising_days = 1
    map = "= b u . . f . . . . . . ."
    objectives = [{ at = [2, 0], held_by = "blue" }]
    [blue]
    tl = 3
    treasury = 900
    commanders = [{ name = "Ada" }, { name = "Bors" }]
    armies = [${army("Ada", 0, "miners")}, ${army("Bors", 1, "pikemen")}]
    recruits = [{ type = "bowmen", count = 2 }]
    [red]
    tl = 3
    treasury = 900
    commanders = [{ name = "Cato" }]
    armies = [${army("Cato", 12, "pikemen")}]`;
  const page = await begin(t, file("town.toml", campaign));
  await press(page, "ArrowLeft");
  assert.match(
    await text(page, ".caption"),
    /^Forest \[5, 0\] · 1\.3 hexes a day on foot · defense bonus \+1 /,
  );
  await page.getByRole("button", { name: /^Raise 2 bowmen/ }).click();
  await page.getByRole("button", { name: /^Ada/ }).click();
  await button(page, "Demolish…").click();
  await clickOn(page, ".aim");
  await send(page);
  await shows(page, "Blue's Ada cannot blow the bridge at [1, 0] while blue's Bors stands on it.");
  await shows(page, "Blue's 2 bowmen at [2, 0] are waiting for a commander");
});

test("a laden fleet shows the strength that fights", async (t) => {
  const page = await begin(t, "narrow-sea");
  const strength = async (name) => {
    await page.getByRole("button", { name }).click();
    return (await text(page, ".card")).match(/Troop strength\s+(\S+)/)[1];
  };
  const ships = await strength(/^Admiral Maud/);
  await press(page, "Escape");
  await page.getByRole("button", { name: /^Duke Aldric/ }).click();
  await button(page, "Join Admiral Maud").click();
  await send(page);
  assert.equal(await strength(/^Duke Aldric/), ships);
  await shows(page, "Aboard as cargo");
});

test("a battle's last screen has one set of figures, and tells of a failed roll to pursue", async (t) => {
  const elements =
    '[{ type = "heavy cavalry", count = 4, lost = 50 }, { type = "light infantry", count = 36 }]';
  const over = `round = 4
    over = true
    force = [
      { name = "Ada", side = "blue", commander = { leadership = 1 }, casualties = 30, brought = 88, elements = ${elements} },
      { name = "Bors", side = "red", casualties = 40, left = true, pursuable = true, elements = [{ type = "bowmen", count = 9 }] },
    ]`;
  const logs = [];
  for (const wish of [/^Pursue/, /^Hold/]) {
    const page = await begin(t, file("over.toml", over));
    await page.getByRole("button", { name: wish }).click();
    await send(page);
    const log = await text(page, ".log");
    for (const card of await page.locator(".force").allInnerTexts()) {
      const [, name, left, casualties] = card.match(
        /^(\w+).*Strength left\s+(\S+)\s+Casualties\s+(\S+)/s,
      );
      assert.ok(
        log.includes(
          `${name} ends with ${casualties} casualties after pursuit and recovery; strength ${left} is left`,
        ),
        log,
      );
    }
    assert.equal(await text(page, ".clock"), "Round 3 of 20");
    // 8 of the 88 that it brought, though only 2 of its 40 elements.
    await shows(page, "9% lost for good");
    logs.push(log);
  }
  assert.equal(logs.filter((log) => log.includes("The Leadership roll failed")).length, 1);
});

test("on a phone the orders are in sight, and a tap shows a move before it gives it", async (t) => {
  const island = readFileSync(ford(), "utf8").replace(" b ", " ~ ");
  const page = await open(t, await play(t, "--scenario", file("island.toml", island)), PHONE, true);
  const tap = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  };
  await tap("[data-piece='0'] .body");
  assert.ok((await isInSight(button(page, "Defend"))) && (await isInSight(page.locator(".map"))));
  for (let taps = 0; taps < 2; taps++) {
    await tap("[data-at='8,1'] .cloth");
    await shows(page, "it cannot get there.");
  }
  await tap("[data-at='2,0'] .reach");
  await shows(page, "1 turn to get there");
  assert.deepEqual((await saved(page)).seat.orders, []);
  await tap("[data-at='2,0'] .reach");
  await shows(page, "✓ Move to [2, 0]");

  const battle = await open(t, await play(t, "--scenario", "waterloo"), PHONE, true);
  assert.ok(await isInSight(battle.getByRole("button", { name: /^Reorganize/ })));
});

test("a broken file is refused in plain words", async (t) => {
  const page = await begin(t, ford());
  const files = {
    "other.json": ['{"colour": 1}', 'this is no saved game or replay: it has no "game"'],
    "cut.json": ['{"game": "tac', "this is not a whole JSON file"],
    "typo.toml": ["turns = 3\nmpa = 1", 'line 2: unknown key "mpa"'],
    "junk.safetensors": ["no model at all", "not a safetensors"],
  };
  for (const [name, [contents, words]] of Object.entries(files)) {
    await load(page, file(name, contents));
    await shows(page, `${name}: `);
    const notice = await text(page, ".notice");
    assert.ok(notice.includes(words) && !/(saved|text|bytes):/.test(notice), notice);
  }
});

test("Review marks the turn that threw the game away, and says what expert would have done", async (t) => {
  const race = `turns = 2
    map = ". . u . . . . . ~ ."
    objectives = [{ at = [2, 0], held_by = "red" }]
    blue.units = [{ type = "cavalry", at = [0, 0] }]
    red.units = [{ type = "infantry", at = [9, 0] }]`;
  const page = await begin(t, file("race.toml", race));
  await send(page);
  await send(page);
  await button(page, "Review the game").click();
  await page.getByRole("button", { name: /^Turn 2: \d+% to 0%/ }).click();
  await shows(page, "Cavalry 1: Move to [2, 0] (not Defend)");
  assert.equal(await page.locator(".arrow.advised").count(), 1);
});
