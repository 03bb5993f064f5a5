// Reads the built site as files.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { parse } from "node-html-parser";

import { build, root, site, siteFiles } from "./places.js";

/** @type {(file: string) => string} */
const read = (file) => readFileSync(path.join(site, file), "utf8");

const pages = new Map(siteFiles(/\.html$/).map((file) => [file, parse(read(file))]));
// book.css hides this bar.
for (const page of pages.values()) page.querySelector(".header .summary")?.remove();

/**
 * @param {import("node-html-parser").HTMLElement} page
 * @param {string[]} names
 * @returns {string[]} Every value that one of these attributes has on the page.
 */
function attributes(page, ...names) {
  return names.flatMap((name) =>
    page.querySelectorAll(`[${name}]`).map((element) => element.getAttribute(name) ?? ""),
  );
}

const anchors = new Map(
  [...pages].map(([file, page]) => [file, new Set(attributes(page, "id", "name"))]),
);

/**
 * @param {string} from
 * @param {string} url
 * @returns {boolean}
 */
function isBroken(from, url) {
  if (/^(https?|javascript):/.test(url)) return false;
  const [name, anchor] = url.split("#");
  const file = name === "" ? from : path.join(path.dirname(from), name);
  return anchor ? !anchors.get(file)?.has(anchor) : !existsSync(path.join(site, file));
}

test("every internal link leads to a file and an anchor", () => {
  const broken = [...pages].flatMap(([file, page]) =>
    attributes(page, "href", "src", "data")
      .filter((url) => isBroken(file, url))
      .map((url) => `${file}: ${url}`),
  );
  assert.deepEqual(broken, []);
});

test("the menu leads to every page of the book", () => {
  const menu = [...read("menudata.js").matchAll(/url:"(.*?)"/g)].map((match) => match[1]);
  assert.deepEqual(menu.filter((url) => isBroken("index.html", url)), []);
  const book = [...pages].filter(([, page]) => page.querySelector("nav.turn"));
  assert.ok(book.length > 0);
  assert.deepEqual(book.map(([file]) => file).filter((file) => !menu.includes(file)), []);
});

test("nothing is loaded from the network", () => {
  const remote = [...pages.values()]
    .flatMap((page) => [
      ...attributes(page, "src", "data"),
      ...page.querySelectorAll("link").map((link) => link.getAttribute("href") ?? ""),
    ])
    .filter((url) => /^(https?:)?\/\//.test(url));
  assert.deepEqual(remote, []);
});

test("no file gives away where the book was built", () => {
  const leaks = siteFiles(/\.(html|js|svg)$/).filter((file) =>
    [root, build].some((folder) => read(file).includes(`${folder}/`)),
  );
  assert.deepEqual(leaks, []);
});

test("no Markdown is left unrendered", () => {
  const leftovers = [...pages].flatMap(([file, page]) => {
    if (!page.querySelector("nav.turn")) return [];
    const copy = parse(page.querySelector(".contents")?.innerHTML ?? "");
    for (const code of copy.querySelectorAll("code, pre, .fragment, .listing")) code.remove();
    return (copy.text.match(/.*(`|\]\(|\*\*|\|---|<tt>).*/g) ?? []).map((line) => `${file}: ${line}`);
  });
  assert.deepEqual(leftovers, []);
});

test("every invariant's page has code, and links to a run that breaks it", () => {
  for (const file of siteFiles(/^invariant-.*\.html$/)) {
    assert.ok(pages.get(file)?.querySelector(".listing .row"), file);
    assert.ok(pages.get(file)?.querySelector('.doxtable a[href^="fault-"][href*="#"]'), file);
  }
});
