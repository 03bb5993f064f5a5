// Lets the reader step through each trace on the page. The table that the generator wrote is the
// only data, and it stays readable without this script.
"use strict";

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((node) => node instanceof HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children A string becomes text, never markup.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function create(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Centres `child` in its scrolling `pane`. scrollIntoView() would move the page too.
 * @param {HTMLElement} pane
 * @param {HTMLElement} child
 */
function centre(pane, child) {
  const outer = pane.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  pane.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

/** Who has which object: a zone for the idle ones, and one for each thread. */
class Board {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    const names = new Set([
      "idle",
      ...all(figure, "th.lane").map((head) => head.textContent ?? ""),
      ...all(figure, ".object").map((object) => object.dataset.zone ?? ""),
    ]);
    /** @type {Map<string, HTMLElement>} */
    this.zones = new Map();
    for (const name of names) {
      const zone = create("div", "zone");
      zone.dataset.name = name;
      this.zones.set(name, zone);
    }
    this.element = create("div", "board", ...this.zones.values());
  }

  /**
   * Shows the objects as they are after `row`. One that changes zone slides there.
   * @param {HTMLElement} row
   */
  show(row) {
    /** @type {Map<string, DOMRect>} */
    const before = new Map();
    for (const chip of all(this.element, ".chip")) {
      before.set(chip.dataset.name ?? "", chip.getBoundingClientRect());
    }
    for (const [name, zone] of this.zones) {
      zone.replaceChildren();
      zone.classList.toggle("running", name === row.dataset.thread);
    }
    for (const object of all(row, ".object")) {
      const { zone = "", name = "", notes = "" } = object.dataset;
      const chip = create("span", `chip${notes}`, name + notes);
      chip.dataset.name = name;
      this.zones.get(zone)?.append(chip);

      const from = before.get(name);
      if (!from || matchMedia("(prefers-reduced-motion)").matches) continue;
      const to = chip.getBoundingClientRect();
      const offset = `${from.left - to.left}px ${from.top - to.top}px`;
      chip.animate({ translate: [offset, "0 0"] }, { duration: 300, easing: "ease-out" });
    }
  }
}

/** One trace, and the event that it stands at. */
class Player {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.rows = all(figure, "tbody tr");
    this.events = all(figure, ".events")[0];
    this.board = new Board(figure);
    this.back = create("button", "back", "← Back");
    this.forward = create("button", "forward", "Forward →");
    this.status = create("output", "status");
    this.index = 0;

    this.back.addEventListener("click", () => this.go(this.index - 1));
    this.forward.addEventListener("click", () => this.go(this.index + 1));
    this.rows.forEach((row, index) => row.addEventListener("click", () => this.go(index)));
    // Nothing can be centred while it is folded away.
    figure.closest("details")?.addEventListener("toggle", () => this.go(this.index));

    const controls = create("div", "controls", this.back, this.forward, this.status);
    this.events.before(controls, this.board.element);
    figure.tabIndex = -1;
    figure.classList.add("playing");
    all(figure, ".listing")[0]?.classList.add("shown");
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
    this.back.setAttribute("aria-disabled", String(index === 0));
    this.forward.setAttribute("aria-disabled", String(finished));
    const event = all(row, ".event")[0].textContent;
    this.status.replaceChildren(
      `${index + 1} of ${this.rows.length}`,
      create("span", "spoken", `: ${row.dataset.thread} ${event}`),
    );
    this.figure.classList.toggle("finished", finished);
    this.board.show(row);
    centre(this.events, row);
    this.light(row.dataset.file ?? "", row.dataset.line ?? "");
  }

  /**
   * Lights one source line, or none for an event outside the pool.
   * @param {string} file
   * @param {string} line
   */
  light(file, line) {
    for (const lit of all(this.figure, ".lit")) lit.classList.remove("lit");
    if (file === "") return;
    for (const listing of all(this.figure, ".listing")) {
      if (!listing.classList.toggle("shown", listing.dataset.file === file)) continue;
      for (const code of all(listing, `[data-line="${line}"]`)) {
        code.classList.add("lit");
        centre(all(listing, ".rows")[0], code);
      }
    }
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
  if (!step || modified || event.target instanceof HTMLInputElement) return;
  const visible = players
    .filter((candidate) => candidate.visibleHeight() > 0)
    .sort((a, b) => b.visibleHeight() - a.visibleHeight());
  const player = visible.find(({ figure }) => figure.contains(document.activeElement)) ?? visible[0];
  if (!player) return;
  event.preventDefault();
  player.go(player.index + step);
});
