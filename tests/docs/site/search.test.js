// Searches in a learner's words.
import assert from "node:assert/strict";
import { test } from "node:test";

import { reading, urlOf } from "./browser.js";

/** The words, and the page that must be among the first three results. */
const searches = {
  jitter: "lifetime",
  "double release": "fault-double-release",
  timeout: "lesson-4",
  gradescope: "grading",
  RAII: "lesson-4",
  "spurious wakeup": "fault-spurious-wakeup",
  "why while instead of if": "lesson-2",
  "condition variable": "lesson-2",
  "lost wakeup": "lesson-2",
  "connection leak": "fault-leak",
  "race condition": "fault-data-race",
  "how big should my pool be": "sizing",
  "LIFO or FIFO": "idle-order",
  starvation: "fairness",
  "health check": "validation",
  "interview questions": "interview",
  postgres: "postgres",
  "parking lot": "examples",
  "python context manager": "lesson-4",
  "install on ubuntu": "installing",
  "I am stuck, hints": "workbook",
  "find the bug": "find-the-bug",
  "check my own pool": "any-pool",
  "homework drills": "drills",
  "lock-free": "without-the-lock",
  "teach a class": "instructors",
  "exhuastion": "fault-exhaustion",
};

/** @type {(page: import("puppeteer-core").Page) => Promise<string[]>} */
const results = (page) =>
  page.$$eval("#results a", (links) => links.map((link) => link.href.replace(/.*\/|\.html.*/g, "")));

test("each search has its page among the first three results", () =>
  reading("search.html", async (page) => {
    const misses = [];
    for (const [words, wanted] of Object.entries(searches)) {
      await page.goto(urlOf(`search.html?q=${encodeURIComponent(words)}`));
      const first = (await results(page)).slice(0, 3);
      if (!first.includes(wanted)) misses.push(`${words}: ${first.join(" ")}`);
    }
    assert.deepEqual(misses, []);
  }));

test("the box on any page leads to results, with the word marked in an excerpt", () =>
  reading("lesson-1.html", async (page) => {
    await page.type("[name=q]", "raii");
    await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
    assert.match(await page.$eval("#results mark", (mark) => mark.textContent ?? ""), /RAII/);
  }));

test("odd words stay text, and finding nothing is said", () =>
  reading("search.html", async (page) => {
    for (const words of ["<xyzzy qqqq=zzzz>", "+*:^~", "constructor:__proto__".repeat(500)]) {
      await page.goto(urlOf(`search.html?q=${encodeURIComponent(words)}`));
      const said = await page.$eval("#found", (found) => found.textContent ?? "");
      assert.ok(said.includes(words.slice(0, 20)), said);
      assert.equal(said.startsWith("Nothing"), (await results(page)).length === 0);
    }
  }));
