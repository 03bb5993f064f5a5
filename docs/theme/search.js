// Answers search.html?q=WORDS. search-data.js calls showResults() with the book's text.
/* global all, create, lunr */
/* exported showResults */
"use strict";

/** @typedef {{url: string, title: string, heading: string, text: string}} Section */

const kMostResults = 20;
const kExcerptWords = 36;
const kLessonBoost = 1.5;
const kNameBoost = 3;

// So `double-release` and `validate_after_idle` are found by their words.
Object.assign(lunr.tokenizer, { separator: /[^\p{L}\p{N}]+/u });

/** @type {(token: lunr.Token) => boolean} Two of lunr's stop words are the subject of a lesson. */
const matters = (token) => /^(if|while)$/.test(`${token}`) || Boolean(lunr.stopWordFilter(token));

/** @type {(text: string) => string[]} */
const stemsOf = (text) =>
  lunr
    .tokenizer(text)
    .filter(matters)
    .map((token) => `${lunr.stemmer(token)}`);

/**
 * @param {Section[]} sections
 * @returns {lunr.Index}
 */
function indexOf(sections) {
  return lunr((builder) => {
    builder.pipeline.reset();
    builder.field("title", { boost: 4 });
    builder.field("heading", { boost: 3 });
    builder.field("text");
    sections.forEach((section, id) => {
      const boost = section.url.startsWith("lesson-") ? kLessonBoost : 1;
      // A page's title and name count for the section that opens it.
      const title = section.heading ? "" : `${section.title} ${section.url.replace(".html", "")}`;
      const [heading, text] = [section.heading, section.text].map(stemsOf);
      builder.add({ id, title: [...new Set(stemsOf(title))], heading, text }, { boost });
    });
  });
}

/**
 * The best section of each page that has one of the words, best page first.
 * @param {Section[]} sections
 * @param {string[]} stems
 * @returns {{section: Section, matched: string[]}[]}
 */
function search(sections, stems) {
  const index = indexOf(sections);
  /** @type {(stem: string, options: object) => lunr.Index.Result[]} */
  const find = (stem, options) =>
    index.query((query) => query.term(stem, { usePipeline: false, ...options }));
  // A word that the book lacks may be the start of one, or have a slip in it.
  const loosely = [{}, { wildcard: lunr.Query.wildcard.TRAILING }, { editDistance: 1 }];

  /** @type {Map<string, {scores: Map<string, number>, words: Set<string>}>} */
  const pages = new Map();
  const matched = new Set();
  for (const stem of stems) {
    const hits = loosely.map((options) => find(stem, options)).find((some) => some.length > 0);
    for (const { ref, score, matchData } of hits ?? []) {
      const name = sections[Number(ref)].url.split("#")[0];
      const page = pages.get(name) ?? { scores: new Map(), words: new Set() };
      pages.set(name, page);
      page.scores.set(ref, score + (page.scores.get(ref) ?? 0));
      page.words.add(stem);
      for (const term of Object.keys(matchData.metadata)) matched.add(term);
    }
  }
  return [...pages.values()]
    .map(({ scores, words }) => {
      const ranked = [...scores].sort((a, b) => b[1] - a[1]);
      // Each further section counts for less, and a page with more of the words for much more.
      const sum = ranked.reduce((total, [, score], rank) => total + score / 3 ** rank, 0);
      const section = sections[Number(ranked[0][0])];
      const isNamed = stemsOf(section.title).join() === stems.join();
      return { section, score: sum * words.size * (isNamed ? kNameBoost : 1) };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ section }) => ({ section, matched: [...matched] }));
}

/**
 * The stretch of `text` that has most of the `matched` stems, with their words marked.
 * @param {string} text
 * @param {string[]} matched
 * @returns {HTMLElement}
 */
function excerpt(text, matched) {
  const words = text.trim().split(/\s+/);
  const hits = words.map((word) => stemsOf(word).filter((stem) => matched.includes(stem)));
  const variety = hits.map((hit, at) =>
    hit.length > 0 ? new Set(hits.slice(at, at + kExcerptWords / 2).flat()).size : 0,
  );
  const start = Math.max(0, variety.indexOf(Math.max(...variety)) - kExcerptWords / 3);
  const end = start + kExcerptWords;
  const shown = words
    .slice(start, end)
    .flatMap((word, at) => [hits[start + at].length > 0 ? create("mark", "", word) : word, " "]);
  return create("p", "", start > 0 ? "… " : "", ...shown, end < words.length ? "…" : "");
}

/** @param {Section[]} sections */
function showResults(sections) {
  const words = new URLSearchParams(location.search).get("q")?.trim().slice(0, 200);
  if (!words) return;
  all(document, "[name=q]")[0].setAttribute("value", words);
  const results = search(sections, stemsOf(words));
  const count = results.length === 1 ? "1 page has" : `${results.length} pages have`;
  all(document, "#found")[0].textContent =
    results.length > 0 ? `${count} words of “${words}”.` : `Nothing was found for “${words}”.`;
  for (const { section, matched } of results.slice(0, kMostResults)) {
    const link = create("a", "", [section.title, section.heading].filter(Boolean).join(" › "));
    link.href = section.url;
    all(document, "#results")[0].append(create("li", "", link, excerpt(section.text, matched)));
  }
}
