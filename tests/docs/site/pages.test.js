// Reads the built site as files.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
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
  if (/^(https?|javascript|data):/.test(url)) return false;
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
  const links = pages.get("index.html")?.querySelectorAll("#menu a") ?? [];
  const menu = links.map((link) => link.getAttribute("href"));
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

test("no page loads more than 500 KB", (t) => {
  const weights = [...pages].map(([file, page]) => {
    const styles = page.querySelectorAll("link[rel=stylesheet]").map((link) => link.attrs.href);
    const loaded = new Set([file, ...styles, ...attributes(page, "src", "data")]);
    const sizes = [...loaded].map((name) => statSync(path.join(site, name)).size);
    return { file, bytes: sizes.reduce((sum, size) => sum + size) };
  });
  const [heaviest] = weights.sort((a, b) => b.bytes - a.bytes);
  t.diagnostic(`the heaviest is ${heaviest.file}, with ${heaviest.bytes} bytes`);
  assert.deepEqual(weights.filter(({ bytes }) => bytes > 500_000), []);
});

test("every search result leads to a file and an anchor", () => {
  const urls = [...read("search-data.js").matchAll(/"url":"(.*?)"/g)].map((match) => match[1]);
  assert.ok(urls.length > 100);
  assert.deepEqual(urls.filter((url) => isBroken("index.html", url)), []);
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
    for (const code of copy.querySelectorAll("code, pre, script, .fragment, .listing")) code.remove();
    return (copy.text.match(/.*(`|\]\(|\*\*|\|---|<tt>).*/g) ?? []).map((line) => `${file}: ${line}`);
  });
  assert.deepEqual(leftovers, []);
});

test("every fault's first trace ends at a broken invariant, and advice has no page", () => {
  for (const file of siteFiles(/^fault-.*\.html$/)) {
    assert.match(pages.get(file)?.querySelector(".trace .ending")?.text ?? "", /That breaks/, file);
  }
  assert.ok(!pages.has("fault-census.html") && !pages.has("fault-wall-clock.html"));
});

test("every invariant's page has code, and links to a run that breaks it", () => {
  for (const file of siteFiles(/^invariant-.*\.html$/)) {
    assert.ok(pages.get(file)?.querySelector(".listing .row"), file);
    assert.ok(pages.get(file)?.querySelector('.doxtable a[href^="fault-"][href*="#"]'), file);
  }
});

test("the matrix's key says that no step has a bug only where its row has no X", () => {
  const key = pages.get("index.html")?.querySelector(".key")?.text ?? "";
  const faults = [...key.matchAll(/No step has the (\S+) bug/g)].map((match) => match[1]);
  assert.deepEqual(faults, ["spurious-wakeup"]);
});
