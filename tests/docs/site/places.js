// Where the built book is. `docs-check` sets POOLBOOK_BUILD.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = path.resolve(fileURLToPath(import.meta.url), "../../../..");
export const build = process.env.POOLBOOK_BUILD ?? path.join(root, "build");
export const site = path.join(build, "docs", "html");

/**
 * @param {RegExp} pattern
 * @returns {string[]} The site's files whose paths match, relative to the site.
 */
export function siteFiles(pattern) {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" });
  const found = files.filter((file) => pattern.test(file));
  if (found.length === 0) throw new Error(`no file in ${site} matches ${pattern}`);
  return found;
}

/** @returns {string[]} The pages of the book itself, without those of the API. */
export function bookPages() {
  return siteFiles(/\.html$/).filter((file) =>
    readFileSync(path.join(site, file), "utf8").includes('<nav class="turn">'),
  );
}
