// The pages that `balance` and `train` write.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ATTACK, button, file, ford, open, sandtable, shows } from "./harness.js";

const opened = (t, path, viewport) => open(t, pathToFileURL(file(path)).href, viewport);

test("balance.html draws heat and curves, says what to change, and keeps names as text", async (t) => {
  const flags = ["--games", "40", "--vary", "turns=2,12", "--tune", "turns=1..12", "--out", "ford"];
  sandtable("balance", ford(ATTACK), ...flags);
  const page = await opened(t, "ford/balance.html", { width: 390, height: 800 });
  for (const text of [
    "What to change",
    "Of the variants, turns =",
    "as it varies",
    "as it is tuned",
  ])
    await shows(page, text);
  await page.getByRole("cell", { name: ATTACK }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  const discs = () =>
    page.locator(".disc").evaluateAll((all) => all.map((it) => it.getAttribute("d")));
  const fire = await discs();
  await button(page, "Movement").click();
  assert.ok(fire.length > 0 && (await discs()).length > fire.length);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

for (const scenario of ["even-duel", "forced-march"]) {
  test(`balance.html has a win for each side of ${scenario} to watch`, async (t) => {
    sandtable("balance", scenario, "--games", "30", "--out", scenario);
    const page = await opened(t, `${scenario}/balance.html`);
    for (const side of ["Blue", "Red"]) {
      await button(page, `Watch a typical win for ${side.toLowerCase()}`).click();
      await page.keyboard.press("End");
      await shows(page, `${side} wins: `);
      await button(page, "Close").click();
    }
  });
}

test("report.html marks the stages, leaves gaps in the warm-up, and has the untrained score", async (t) => {
  const settings = ["batch=1000", "imitation=3000", "warm_up=3000"].flatMap((it) => ["--set", it]);
  sandtable("train", "--scenario", "generated:small", "--decisions", "12000", ...settings);
  const page = await opened(t, "run/report.html");
  for (const text of ["imitation", "warm-up of the critic", "Untrained"]) await shows(page, text);
  for (const title of ["Entropy", "Value loss"]) {
    const figure = page.locator("figure", { has: page.getByText(title, { exact: true }) });
    const warmUp = await figure.locator("rect[fill='#DBE9F6']").boundingBox();
    const lines = await figure.locator("polyline[stroke='#0072B2']").all();
    const [before, after] = await Promise.all(lines.map((line) => line.boundingBox()));
    assert.ok(before.x + before.width < warmUp.x + 5 && after.x > warmUp.x + warmUp.width, title);
  }
});
