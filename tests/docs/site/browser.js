// Opens the built site as a reader does: in Chromium, from file://.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

import { site } from "./places.js";

/** @typedef {import("puppeteer-core").Page} Page */

const chromium = (process.env.PATH ?? "")
  .split(path.delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
  .find((file) => existsSync(file));
assert.ok(chromium, "Chromium is not on PATH");

// Puppeteer's own limits are short enough for a busy machine to fail a test.
const patience = 600_000;

// Puppeteer makes a fresh profile for the browser, and deletes it afterwards.
const browser = await puppeteer.launch({
  executablePath: chromium,
  pipe: true,
  timeout: patience,
  protocolTimeout: patience,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
});
after(() => browser.close());

/** @type {(file: string) => string} */
export const urlOf = (file) => new URL(file, pathToFileURL(`${site}/`)).href;

/**
 * Opens a page, lets `use` work with it, and fails if the console shows an error.
 * @param {string} file
 * @param {(page: Page) => Promise<void>} use
 * @param {{width?: number, scripts?: boolean}} [options]
 */
export async function reading(file, use, { width = 1280, scripts = true } = {}) {
  const page = await browser.newPage();
  page.setDefaultTimeout(patience);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  try {
    await page.setViewport({ width, height: width < 500 ? 664 : 900 });
    await page.setJavaScriptEnabled(scripts);
    await page.goto(urlOf(file));
    await use(page);
    assert.deepEqual(errors, [], file);
  } finally {
    await page.close();
  }
}
