// What every page does: the menu, folds, ticks on what was won, and boxes that are too wide.
/* global all, centre, recall, remember, thisPage, DoxygenAwesomeDarkModeToggle */
/* exported recordWin */
"use strict";

// The names of the pages and drills that were won, with spaces between. The 1 is this format's version.
const kWins = "poolbook.wins.1";

function tickWins() {
  const wins = localStorage.getItem(kWins)?.split(" ") ?? [];
  for (const link of all(document, "#menu a, .contents ol a, [data-win]")) {
    const name = link.dataset.win ?? link.getAttribute("href") ?? "";
    link.classList.toggle("won", wins.includes(name));
  }
}

/** @param {string} [name] A page, or a drill. */
function recordWin(name = thisPage) {
  const wins = new Set(localStorage.getItem(kWins)?.split(" ")).add(name);
  localStorage.setItem(kWins, [...wins].join(" "));
  tickWins();
}

function setUpBar() {
  const menu = all(document, "#menu")[0];
  for (const link of all(menu, "a").filter((a) => a.getAttribute("href") === thisPage)) {
    link.ariaCurrent = "page";
    centre(menu, link);
    menu.addEventListener("toggle", () => centre(menu, link));
  }
  all(document, ".shade")[0].addEventListener("click", () => {
    DoxygenAwesomeDarkModeToggle.userPreference = !DoxygenAwesomeDarkModeToggle.userPreference;
  });
}

// What Doxygen's own markup keeps from a screen reader.
function nameThings() {
  for (const title of all(document, ".header .title")) {
    Object.assign(title, { role: "heading", ariaLevel: "1" });
  }
  for (const picture of all(document, "object")) {
    const ariaLabel = picture.parentElement?.textContent?.trim(); // its caption
    Object.assign(picture, { role: "img", ariaLabel, tabIndex: -1 });
  }
}

// The folds are opened before the browser restores the scroll position, which depends on them.
function setUpFolds() {
  const folds = [...document.querySelectorAll("details")];
  const save = () => remember("folds", folds.map((fold) => fold.open));
  const openLinked = () => {
    const fold = document.getElementById(location.hash.slice(1))?.closest("details");
    if (fold) fold.open = true;
    fold?.scrollIntoView();
  };
  const saved = recall("folds");
  if (saved) folds.forEach((fold, index) => (fold.open = saved[index]));
  else addEventListener("load", openLinked);
  addEventListener("hashchange", openLinked);
  for (const fold of folds) fold.addEventListener("toggle", save);
}

// A table that cannot fit becomes a list of its rows. Other boxes scroll, by keyboard too.
function fitWideBoxes() {
  for (const table of all(document, ".markdownTable, .doxtable")) {
    table.classList.remove("stacked");
    if (table.scrollWidth <= table.clientWidth) continue;
    table.classList.add("stacked");
    const heads = all(table, "th").map((head) => head.textContent?.trim());
    for (const cell of table.querySelectorAll("td")) cell.dataset.head = heads[cell.cellIndex];
  }
  for (const box of all(document, "pre, .fragment, .events, .memproto, .contents :is(table, tbody)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

setUpBar();
nameThings();
setUpFolds();
fitWideBoxes();
addEventListener("resize", fitWideBoxes);
document.addEventListener("toggle", fitWideBoxes, true);
addEventListener("pageshow", tickWins);
