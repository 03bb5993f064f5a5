// Plays the games, and holds what they show against poolbook itself.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";

import { reading, urlOf } from "./browser.js";
import { build, siteFiles } from "./places.js";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {{start: number, nodes: {moves: Move[], broken?: number}[]}} Graph */
/** @typedef {{label: string, to?: number}} Move */

const levels = siteFiles(/^level-.*\.html$/);

/** @type {(page: Page) => Promise<Graph[]>} The wrong pool's, and the fixed one's. */
const graphsOf = (page) =>
  page.$$eval(".round > script", (blocks) => blocks.map((data) => JSON.parse(data.text)));

/**
 * @param {Graph} graph
 * @param {boolean} [backwards] Where ways meet, keep the one that takes later options.
 * @returns {number[][]} For each end of the graph that is a break, a way to it. Shortest first.
 */
function waysToWin({ start, nodes }, backwards = false) {
  /** @type {Map<number, number[]>} */
  const ways = new Map([[start, []]]);
  for (const [node, way] of ways) {
    const moves = [...nodes[node].moves.entries()];
    for (const [option, { to }] of backwards ? moves.reverse() : moves) {
      if (to !== undefined && !ways.has(to)) ways.set(to, [...way, option]);
    }
  }
  return [...ways].filter(([node]) => "broken" in nodes[node]).map(([, way]) => way);
}

/** @type {(page: Page, selector: string) => Promise<string>} */
const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent ?? "");

/** @type {(page: Page, way: number[]) => Promise<void>} */
async function clickThrough(page, way) {
  for (const option of way) await page.click(`.moves button:nth-child(${option + 1})`);
}

/**
 * Runs the command that a won game shows, and expects the same break, cause and lines.
 * @param {Page} page
 */
async function expectReplay(page) {
  const said = await page.$$eval(".said .ending :is(p, .row)", (parts) =>
    parts.map((part) => (part.textContent ?? "").replace(/^Why: /, "")),
  );
  assert.match(said[0], / That breaks \w+: /);
  const command = (await textOf(page, ".replay")).split(" ").slice(1);
  const output = execFileSync(path.join(build, "poolbook"), command, { encoding: "utf8" });
  const told = output.replaceAll("`", "").replace(/\s+/g, " ");
  // The terminal cuts a long line of code short.
  const parts = [...said[0].split(/ (?=That breaks)/), ...said.slice(1).map((s) => s.slice(0, 65))];
  for (const part of parts) assert.ok(told.includes(part.replace(/\s+/g, " ")), `${part}\n${output}`);
}

for (const file of levels) {
  test(`${file} is won by clicking, replays in poolbook, and cannot be won once fixed`, () =>
    reading(file, async (page) => {
      const [wrong, fixed] = await graphsOf(page);
      await clickThrough(page, waysToWin(wrong)[0]);
      await expectReplay(page);

      await page.click(".try-fix");
      assert.match(await textOf(page, ".said"), /break nothing/);
      while (await page.$(".move")) await page.click(".move");
      assert.match(await textOf(page, ".said"), /The pool survives/);
      assert.deepEqual(waysToWin(fixed), []);

      const leftOut = [wrong, fixed]
        .flatMap(({ nodes }) => nodes.flatMap(({ moves }) => moves))
        .filter(({ to, label }) => to === undefined && !label.endsWith("for no reason"));
      assert.deepEqual(leftOut, []);
    }));

  test(`${file} is won by keyboard alone, from its hints`, () =>
    reading(file, async (page) => {
      const focused = () => page.evaluate(() => document.activeElement?.textContent ?? "");
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter"); // the skip link
      while (!(await page.$(".move:focus"))) await page.keyboard.press("Tab");
      while (await page.$(".move")) {
        await page.keyboard.press("h");
        const hint = /^Try: (.*)\.$/.exec(await textOf(page, ".said"));
        assert.ok(hint);
        for (let tabs = 0; (await focused()) !== hint[1]; ++tabs) {
          assert.ok(tabs < 9);
          await page.keyboard.press("Tab");
        }
        await page.keyboard.press("Enter");
      }
      await expectReplay(page);
      assert.match(await focused(), /fixed pool/);
    }));
}

// A far win, reached backwards, goes through states that were merged with those of other runs.
test("every level, lesson and fault has a game, whose farthest win replays", async () => {
  await reading("play.html", async (page) => {
    for (const file of siteFiles(/^(level|fault|lesson)-.*\.html$/)) {
      await page.goto(urlOf(file));
      const [wrong, fixed] = await graphsOf(page);
      await page.$eval(
        ".game",
        (game, options) => {
          for (const option of options) {
            game.querySelectorAll(".move")[option].dispatchEvent(new Event("click"));
          }
        },
        waysToWin(wrong, true).at(-1) ?? [],
      );
      await expectReplay(page);
      assert.deepEqual(waysToWin(fixed), [], file);
    }
  });
});

test("runs that reach the same state go on as one", () =>
  reading("level-early-slot.html", async (page) => {
    const [{ nodes }] = await graphsOf(page);
    const ends = nodes.flatMap(({ moves }) => moves.flatMap(({ to }) => to ?? []));
    assert.ok(new Set(ends).size < ends.length);
  }));

test("a replay is refused without its pool, or under another fault", () => {
  for (const words of ["leak --replay leak:0", "churn --step 2 --replay leak:0"]) {
    const { status, stderr } = spawnSync(path.join(build, "poolbook"), ["explain", ...words.split(" ")]);
    assert.equal(status, 2);
    assert.match(String(stderr), /--replay needs a token of/);
  }
});

test("a waiter is marked at its wait, undo takes a move back, and reload keeps the game", () =>
  reading("level-spurious-wakeup.html", async (page) => {
    await page.focus(".move");
    await page.keyboard.type("11");
    const waiting = () => textOf(page, ".round:not([hidden]) .row:has(.tag)");
    assert.match(await waiting(), /available_\.wait\(lock\);B$/);
    assert.match(await textOf(page, ".variables"), /idle_ = \[\].*max_size_ = 1.*total_ = 1/);
    const log = await textOf(page, ".log");
    await page.keyboard.type("1");
    assert.notEqual(await textOf(page, ".log"), log);
    await page.keyboard.type("u");
    await page.reload();
    assert.equal(await textOf(page, ".log"), log);
    assert.match(await waiting(), /available_\.wait/);
  }));

test("the list of levels ticks those that were won", () =>
  reading("level-no-cap.html", async (page) => {
    await page.evaluate(() => localStorage.clear());
    await clickThrough(page, waysToWin((await graphsOf(page))[0])[0]);
    await page.goto(urlOf("play.html"));
    const listed = (/** @type {string} */ kind) =>
      page.$$eval(`.contents ol a${kind}`, (links) => links.map((a) => a.getAttribute("href")));
    assert.deepEqual(await listed(".won"), ["level-no-cap.html"]);
    assert.deepEqual((await listed("")).sort(), [...levels].sort());
  }));
