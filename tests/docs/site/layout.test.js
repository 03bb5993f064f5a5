// Every page, on a phone and on a desk, in the light and in the dark.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";

import { reading, urlOf } from "./browser.js";
import { bookPages, siteFiles } from "./places.js";

/** @typedef {import("puppeteer-core").Page} Page */

const views = [390, 1280].flatMap((width) => ["light", "dark"].map((shade) => ({ width, shade })));

// Axe is slow, so it sees a page in one view, and four pages of each kind that comes from one mould.
// POOLBOOK_EVERY_VIEW=1 gives it every page of the book in all four views.
const everyView = process.env.POOLBOOK_EVERY_VIEW === "1";
const api = [
  /^classpoolbook.*Pool\.html$/,
  /^structpoolbook.*Options\.html$/,
  /^namespacepoolbook\.html$/,
  /^pool_8hpp_source\.html$|pool_8hpp_source\.html$/,
  /^annotated\.html$/,
  /^files\.html$/,
  /^namespaces\.html$/,
].map((kind) => siteFiles(kind)[0]);

/** @returns {string[]} What reaches past the window, or is cut off in a box that cannot scroll. */
function findClipped() {
  const { scrollWidth, clientWidth } = document.documentElement;
  const cutOff = [...document.querySelectorAll("main *:not(.spoken), .bar")].filter(
    (box) =>
      box.scrollWidth > box.clientWidth + 1 && /hidden|clip/.test(getComputedStyle(box).overflowX),
  );
  const names = cutOff.map((box) => `${box.tagName}.${box.className} is cut off`);
  return scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`, ...names] : names;
}

/** @type {(withMenu: boolean) => Promise<string[]>} */
async function findSerious(withMenu) {
  const { violations } = await /** @type {typeof axe} */ (Reflect.get(window, "axe")).run(
    { exclude: withMenu ? [] : ["#menu"] },
    { resultTypes: ["violations"], preload: false },
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
}

/** @type {(page: Page, view: typeof views[0]) => Promise<void>} */
async function lookAs(page, { width, shade }) {
  await page.setViewport({ width, height: 800 });
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: shade }]);
  await page.waitForSelector(`html.${shade}-mode`);
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

test("no page scrolls sideways or clips, and axe finds nothing serious", () =>
  reading("index.html", async (page) => {
    /** @type {string[]} */
    const faults = [];
    const files = [...bookPages(), "search.html?q=lease", ...api];
    for (const [number, file] of files.entries()) {
      const kind = /^(level|fault|invariant)-/.exec(file)?.[0] ?? file;
      const isSample = files.filter((other) => other.startsWith(kind)).indexOf(file) < views.length;
      const mine = everyView ? views : isSample ? [views[number % views.length]] : [];
      await page.goto(urlOf(file));
      if (mine.length > 0) await page.evaluate(axe.source);
      // A fault's page repeats one kind of fold many times, so axe sees only some of them open.
      await page.$$eval("details", (folds) => folds.slice(0, 2).forEach((one) => (one.open = true)));
      for (const view of mine) {
        await lookAs(page, view);
        // The menu is the same on every page.
        const found = await page.evaluate(findSerious, kind === "level-");
        faults.push(...found.map((fault) => `${file}, ${view.width} ${view.shade}: ${fault}`));
      }
      await page.$$eval("details", (folds) => folds.forEach((one) => (one.open = true)));
      for (const width of [390, 1280]) {
        await lookAs(page, { ...views[number % views.length], width });
        const found = await page.evaluate(findClipped);
        faults.push(...found.map((fault) => `${file}, ${width}: ${fault}`));
      }
    }
    assert.deepEqual(faults, []);
  }));

test("Back and reload keep the open folds and the place on the page", () =>
  reading("fault-leak.html#step-1", async (page) => {
    const place = () =>
      page.$$eval("details", (folds) => [Math.round(scrollY), ...folds.map(({ open }) => open)]);
    await page.click("details summary");
    await page.waitForFunction(() => history.state?.folds?.[0]);
    await page.evaluate(() => scrollBy(0, 500));
    const before = await place();
    await page.reload();
    assert.deepEqual(await place(), before);
    await page.goto(urlOf("index.html"));
    await page.goBack();
    assert.deepEqual(await place(), before);
  }));

test("a fresh page scrolls by keyboard, and its first stop skips the menu", () =>
  reading("lesson-2.html", async (page) => {
    await page.keyboard.press("PageDown");
    await page.waitForFunction(() => scrollY > 0);
    for (const key of /** @type {const} */ (["Tab", "Enter", "Tab"])) await page.keyboard.press(key);
    assert.ok(await page.$("main :focus"));
  }));

test("the menu shows the pages under every section; a phone opens it with a button", async () => {
  /** @type {(page: Page) => Promise<boolean[]>} */
  const shown = (page) =>
    page.$$eval("#menu a", (links) => [...new Set(links.map((a) => a.checkVisibility()))]);
  await reading("sizing.html", async (page) => {
    assert.deepEqual(await shown(page), [true]);
    assert.ok(await (await page.$('#menu [aria-current][href="sizing.html"]'))?.isIntersectingViewport());
    await page.setViewport({ width: 390, height: 664 });
    assert.deepEqual(await shown(page), [false]);
    await page.click(".open-menu");
    assert.deepEqual(await shown(page), [true]);
  });
});
