// Steps through traces.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

import { reading } from "./browser.js";
import { build, root, site } from "./places.js";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {{thread: string, event: string, line: number}} TraceEvent */
/** @typedef {{fault: string, verdict: string, invariant: string, trace: TraceEvent[]}} Check */

/** @type {{checks: Check[]}[]} */
const pools = JSON.parse(
  execFileSync(path.join(build, "poolbook"), ["matrix", "--json"], { encoding: "utf8" }),
).pools;

/**
 * What the reader sees of a player.
 * @param {Page} page
 * @param {string} [selector] The first player, by default.
 */
function view(page, selector = ".trace") {
  return page.$eval(selector, (trace) => {
    const ending = trace.querySelector(".ending");
    const lit = trace.querySelector(".code .lit");
    return {
      thread: trace.querySelector(".current .event")?.getAttribute("data-thread"),
      event: trace.querySelector(".current .event")?.textContent,
      line: Number(lit?.getAttribute("data-line") ?? 0),
      source: lit?.querySelector("span")?.textContent,
      board: [...trace.querySelectorAll(".chip")].map(
        (chip) => `${chip.textContent} at ${chip.parentElement?.dataset.name}`,
      ),
      ending: ending?.checkVisibility() ? ending.textContent : null,
    };
  });
}

/** @type {(page: Page) => Promise<void>} */
const scrollToPlayer = (page) => page.$eval(".trace", (trace) => trace.scrollIntoView());

test("the buttons step through the checker's own trace, to its violation and back", () =>
  reading("fault-double-release.html", async (page) => {
    const check = pools[1].checks.find(({ fault }) => fault === "double-release");
    assert.ok(check);
    const source = readFileSync(path.join(root, "steps/2_bound/pool.hpp"), "utf8").split("\n");
    const boards = [];
    const values = [];
    for (const { thread, event, line } of check.trace.slice(0, -1)) {
      const { board, ...seen } = await view(page);
      assert.deepEqual(seen, { thread, event, line, source: source[line - 1], ending: null });
      boards.push(...board);
      values.push(...(await page.$$eval(".trace .changed", (all) => all.map((v) => v.textContent))));
      await page.click(".trace .forward");
    }
    assert.deepEqual([...new Set(boards)], ["#1 at A", "#1 at idle", "#1 at B"]);
    assert.ok(values.includes("idle_ = [#1, #1]"), values.join());
    const ending = (await view(page)).ending ?? "";
    assert.match(ending, new RegExp(`That breaks ${check.invariant}`));
    assert.match(ending, /Why: .*to idle_ a second time[^]*idle_\.push_back\(object\);/);

    await page.click(".trace .back");
    assert.equal((await view(page)).ending, null);
  }));

test("the arrow keys step too, and stop at both ends", () =>
  reading("fault-leak.html", async (page) => {
    await scrollToPlayer(page);
    const first = await view(page);
    for (let i = 0; i < 20; ++i) await page.keyboard.press("ArrowRight");
    assert.equal((await view(page)).event, "breaks conserved");
    for (let i = 0; i < 20; ++i) await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await view(page), first);
  }));

test("the start page has the program's matrix, and a cell opens its run", () =>
  reading("index.html", async (page) => {
    /** @type {Record<string, string>} */
    const marks = { holds: "ok", breaks: "X", "cannot-happen": "-" };
    const measured = pools[0].checks.map(({ fault }, row) => [
      fault,
      ...pools.map(({ checks }) => marks[checks[row].verdict]),
    ]);
    const shown = await page.$$eval(".matrix tbody tr", (rows) =>
      rows.map((row) => [...row.querySelectorAll("a")].map((link) => link.textContent)),
    );
    assert.deepEqual(shown, measured);

    await Promise.all([page.waitForNavigation(), page.click('[href="fault-leak.html#step-4"]')]);
    await page.$eval("#step-4 tbody tr:last-child", (row) => row.click());
    assert.match((await view(page, "#step-4 .trace")).ending ?? "", /every invariant kept/);
  }));

test("without JavaScript a trace is a table, with its source lines and its end", () =>
  reading(
    "fault-double-release.html",
    async (page) => {
      const text = await page.$eval("figure.trace", (trace) => trace.innerText);
      assert.match(text, /releases #1 again[^]*#1 idle[^]*return object;[^]*That breaks exclusive/);
      assert.doesNotMatch(text, /Forward/);
    },
    { scripts: false },
  ));

test("each column of the matrix and of a trace stands under its head", () =>
  reading("fault-double-release.html", async (page) => {
    for (const selector of [".matrix", ".trace table"]) {
      const [heads, cells] = await page.$eval(selector, (table) =>
        [...table.querySelectorAll("tr")].map((row) =>
          [...row.children].map((cell) => cell.getBoundingClientRect().left),
        ),
      );
      assert.deepEqual(cells, heads, selector);
    }
  }));

test("on a phone, the buttons, the current row and its line are on one screen", () =>
  reading(
    "fault-failing-make.html",
    async (page) => {
      await page.$eval(".trace .controls", (controls) => controls.scrollIntoView());
      await page.click(".trace .forward");
      for (const part of [".forward", ".variables", ".current", ".lit"]) {
        const element = await page.$(`.trace ${part}`);
        assert.ok(await element?.isIntersectingViewport({ threshold: 0.9 }), part);
      }
    },
    { width: 390 },
  ));

test("a cell of the matrix that breaks shows its trace and its fix together", () =>
  reading("fault-leak.html#step-2", async (page) => {
    for (const part of [".trace .current", ".fix .row.key"]) {
      assert.ok(await (await page.$(`#step-2 ${part}`))?.isIntersectingViewport(), part);
    }
  }));

test("source text that looks like markup stays text, through Doxygen and the player", (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), "poolbook-test-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const odd = `// <T> </script><img src="x"> &amp; @endhtmlonly {} $title`;
  const pool = path.join(folder, "<b>'pool'.hpp");
  const reference = readFileSync(path.join(root, "steps/2_bound/pool.hpp"), "utf8");
  writeFileSync(pool, reference.replace("return object;", () => `return object;  ${odd}`));

  execFileSync(path.join(build, "poolbook-odd-page"), [pool, folder]);
  const overrides = ["INPUT", "EXAMPLE_PATH", "OUTPUT_DIRECTORY"].map((key) => `${key}="${folder}"`);
  execFileSync("doxygen", ["-"], {
    cwd: path.dirname(site),
    input: ["@INCLUDE=Doxyfile", ...overrides, "FILE_PATTERNS=*.md", ""].join("\n"),
  });
  return reading(path.join(folder, "html", "odd.html"), async (page) => {
    assert.equal((await view(page)).source?.trim(), `return object;  ${odd}`);
    assert.equal(await page.$eval(".trace .file", (name) => name.textContent), path.basename(pool));
    assert.equal(await page.$(".trace :is(img, b:not(.tag), script:not([type]))"), null);
  });
});
