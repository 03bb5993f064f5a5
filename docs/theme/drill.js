// Lets the reader point at a drill's wrong line. Without this script its answer is a plain fold.
/* global all, create, button, dataIn, recordWin */
"use strict";

/** @param {HTMLElement} drill */
function setUpDrill(drill) {
  /** @type {number[]} The lines that count as finding it. None: the pool has no mistake. */
  const right = dataIn(drill);
  const answer = /** @type {HTMLDetailsElement} */ (all(drill, ".answer")[0]);
  const lines = all(drill, ":scope > .listing .row").filter(
    (row) => row.textContent?.trim() || right.includes(Number(row.dataset.line)),
  );
  const said = create("output", "");

  /** @type {(isRight: boolean, praise: string, otherwise: string) => void} */
  const judge = (isRight, praise, otherwise) => {
    said.textContent = isRight ? `Right: ${praise}.` : otherwise;
    if (!isRight) return;
    recordWin(all(drill.parentElement ?? drill, "[data-win]")[0].dataset.win);
    answer.open = true;
    answer.scrollIntoView();
    all(answer, "summary")[0].focus({ preventScroll: true });
  };

  // The listing is one stop for Tab, and the arrow keys move within it.
  lines.forEach((line, index) => {
    Object.assign(line, { role: "button", tabIndex: index === 0 ? 0 : -1 });
    line.addEventListener("focus", () => {
      for (const other of lines) other.tabIndex = other === line ? 0 : -1;
    });
    line.addEventListener("click", () => {
      const isRight = right.includes(Number(line.dataset.line));
      line.classList.toggle("missed", !isRight);
      judge(isRight, `line ${line.dataset.line}`, `Not line ${line.dataset.line}.`);
    });
    line.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1, Enter: 0, " ": 0 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      if (step === 0) line.click();
      else lines[index + step]?.focus();
    });
  });

  const none = button("none", "No mistake", () =>
    judge(right.length === 0, "it has no mistake", "It has one."),
  );
  answer.before(create("div", "controls", none, said));
  answer.addEventListener("toggle", () => drill.classList.toggle("solved", answer.open));
}

all(document, ".drill").forEach(setUpDrill);
