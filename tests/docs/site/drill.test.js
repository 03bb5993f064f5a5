// Finds the bugs, and holds the page's answers against `poolbook drill`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";

import { reading } from "./browser.js";
import { build } from "./places.js";

/** @typedef {import("puppeteer-core").ElementHandle} Handle */

/** @type {(drill: Handle) => Promise<{source: string, bug: {lines: number[]} | null}>} */
async function truthOf(drill) {
  const command = await drill.$eval(".answer > .key code", (code) => code.textContent ?? "");
  const words = [...command.split(" ").slice(1), "--json"];
  return JSON.parse(execFileSync(path.join(build, "poolbook"), words, { encoding: "utf8" }));
}

/** @type {(drill: Handle) => Promise<unknown[]>} What it says, and if the answer shows. */
const stateOf = (drill) =>
  drill.evaluate((element) => [
    element.querySelector("output")?.textContent ?? "",
    element.querySelector(".answer[open]") !== null,
  ]);

/** @type {(drill: Handle, selector: string) => Promise<void>} */
async function click(drill, selector) {
  const target = await drill.$(selector);
  assert.ok(target, selector);
  await target.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await target.click();
}

test("a wrong click shows nothing, and the right one shows the schedule", () =>
  reading("find-the-bug.html", async (page) => {
    await page.$$eval("details:has(.drill)", (folds) =>
      folds.forEach((fold) => (fold.open = true)),
    );
    const drills = await page.$$(".drill");
    let correct = 0;
    for (const drill of drills) {
      const { source, bug } = await truthOf(drill);
      const [number, text] = await drill.$eval(".row", (row) => [
        row.getAttribute("data-line"),
        row.textContent,
      ]);
      assert.equal(text, source.split("\n")[Number(number) - 1]);
      await click(drill, ".row");
      assert.deepEqual(await stateOf(drill), [`Not line ${number}.`, false]);

      await click(drill, bug ? `.row[data-line="${bug.lines[0]}"]` : ".none");
      const praise = bug ? `line ${bug.lines[0]}` : "it has no mistake";
      assert.deepEqual(await stateOf(drill), [`Right: ${praise}.`, true]);
      assert.equal((await drill.$(".trace .ending.broken")) !== null, bug !== null);
      if (!bug) ++correct;
    }
    assert.equal(correct, 1);
    await page.reload();
    assert.equal((await page.$$("summary .won")).length, drills.length);
  }));

test("a drill is solved by keyboard alone", () =>
  reading("find-the-bug.html", async (page) => {
    await page.focus(".contents summary");
    await page.keyboard.press("Enter");
    while (!(await page.$(".row:focus"))) await page.keyboard.press("Tab");
    for (let line = 0; !(await page.$(".blamed:focus")); ++line) {
      assert.ok(line < 200);
      await page.keyboard.press("ArrowDown");
    }
    await page.keyboard.press("Enter");
    assert.ok(await page.$(".answer[open] > summary:focus"));
  }));
