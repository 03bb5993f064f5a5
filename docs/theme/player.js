// Lets the reader step through each trace on the page. Without this script it is a plain table.
/* global all, create, button, centre, dataIn, Stage */
"use strict";

/** One trace, and the event that it stands at. */
class Player {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {Script} */
    const script = dataIn(figure);
    this.trace = script.rows;
    this.rows = all(figure, "tbody tr");
    this.events = all(figure, ".events")[0];
    this.stage = new Stage(figure, script);
    this.back = button("back", "← Back", () => this.go(this.index - 1));
    this.forward = button("forward", "Forward →", () => this.go(this.index + 1));
    this.status = create("output", "status");
    this.index = 0;

    this.rows.forEach((row, index) => row.addEventListener("click", () => this.go(index)));
    // Nothing can be centred while it is folded away.
    figure.closest("details")?.addEventListener("toggle", () => this.go(this.index));

    this.events.before(create("div", "controls", this.back, this.forward, this.status));
    this.events.before(this.stage.state);
    this.events.after(this.stage.code);
    this.events.tabIndex = 0;
    figure.tabIndex = -1;
    figure.classList.add("playing");
    this.go(0);
  }

  /** @param {number} index */
  go(index) {
    const row = this.rows[index];
    if (!row) return;
    this.index = index;
    const finished = index === this.rows.length - 1;
    this.rows.forEach((other, i) => {
      other.classList.toggle("current", i === index);
      other.classList.toggle("ahead", i > index);
    });
    // Not `disabled`, which would drop the focus and, with it, the arrow keys.
    this.back.ariaDisabled = String(index === 0);
    this.forward.ariaDisabled = String(finished);
    this.status.replaceChildren(
      `${index + 1} of ${this.rows.length}`,
      create("span", "spoken", `: ${this.trace[index].thread} ${all(row, ".event")[0].textContent}`),
    );
    this.figure.classList.toggle("finished", finished);
    this.stage.show(this.trace.slice(0, index + 1), 1);
    centre(this.events, row);
  }

  /** @returns {number} How many pixels of its height are in the window. */
  visibleHeight() {
    if (this.figure.closest("details:not([open])")) return 0;
    const { top, bottom } = this.figure.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }
}

const players = all(document, "figure.trace").map((figure) => new Player(figure));

// The arrow keys move the player that has the focus, or else the one that is most in view.
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!step || modified || document.activeElement?.matches("input, pre, .fragment")) return;
  const visible = players
    .filter((candidate) => candidate.visibleHeight() > 0)
    .sort((a, b) => b.visibleHeight() - a.visibleHeight());
  const player = visible.find(({ figure }) => figure.contains(document.activeElement)) ?? visible[0];
  if (!player) return;
  event.preventDefault();
  player.go(player.index + step);
});
