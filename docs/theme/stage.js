// Draws one moment of a run: who holds what, the pool's variables, and each thread's line.
/* global all, create, centre */
/* exported Stage */
"use strict";

/**
 * @typedef {object} Row One event, as generator/stage.cpp writes it.
 * @property {string} thread
 * @property {string} text
 * @property {string} file
 * @property {number} line 0 outside the pool.
 * @property {string} ms
 * @property {[zone: string, name: string, notes: string][]} objects Who holds what afterwards.
 * @property {Record<string, string>} [variables] The members that it changed.
 * @property {boolean} [parks] Whether its thread stays at that line.
 *
 * @typedef {object} Script
 * @property {Row[]} rows Every row that a stage may be asked to show.
 * @property {Record<string, string>} values The pool's members, before the first row.
 */

/** @type {(row: Row) => string[]} */
const zonesOf = ({ thread, objects }) =>
  [thread, ...objects.map(([zone]) => zone)].filter((name) => name !== "main");

class Stage {
  /**
   * @param {HTMLElement} parent Holds the listings.
   * @param {Script} script
   */
  constructor(parent, { rows, values }) {
    this.listings = all(parent, ":scope > .listing");
    const names = new Set(["idle", ...rows.flatMap(zonesOf).sort()]);
    this.zones = [...names].map((name) => {
      const zone = create("div", "zone");
      zone.dataset.name = name;
      return zone;
    });
    this.firstValues = values;
    this.variables = create("p", "variables");
    this.state = create("div", "state", create("div", "board", ...this.zones), this.variables);
    this.code = create("div", "code", ...this.listings);
    this.listings[0]?.classList.add("shown");
    for (const pane of all(this.code, ".rows")) pane.tabIndex = 0;
  }

  /**
   * @param {Row[]} past What has happened.
   * @param {number} fresh How many of those rows the last step added.
   * @param {Row[]} [next] For each thread that may run now, the first thing that it would do.
   */
  show(past, fresh, next = []) {
    const added = past.slice(past.length - fresh);
    const met = new Set(["idle", ...[...past, ...next].flatMap(zonesOf)]);
    for (const zone of this.zones) zone.hidden = !met.has(zone.dataset.name ?? "");
    this.showObjects(past.at(-1));
    this.showVariables(past, added);
    const latest = new Map(past.map((row) => [row.thread, row]));
    const parked = [...latest.values()].filter((row) => row.parks);
    const standing = new Map([...parked, ...next].map((row) => [row.thread, row]));
    this.showLines(added, [...standing.values()]);
    // Its tag may be scrolled out of sight.
    for (const zone of this.zones) {
      const line = standing.get(zone.dataset.name ?? "")?.line;
      zone.dataset.place = line ? ` at ${line}` : "";
    }
  }

  /**
   * An object that changes zone slides there.
   * @param {Row | undefined} row
   */
  showObjects(row) {
    const before = new Map(
      all(this.state, ".chip").map((chip) => [chip.dataset.name, chip.getBoundingClientRect()]),
    );
    for (const zone of this.zones) {
      zone.replaceChildren();
      zone.classList.toggle("running", zone.dataset.name === row?.thread);
    }
    for (const [place, name, notes] of row?.objects ?? []) {
      const chip = create("span", `chip${notes}`, name + notes);
      chip.dataset.name = name;
      this.zones.find((zone) => zone.dataset.name === place)?.append(chip);

      const from = before.get(name);
      if (!from || matchMedia("(prefers-reduced-motion)").matches) continue;
      const to = chip.getBoundingClientRect();
      const offset = `${from.left - to.left}px ${from.top - to.top}px`;
      chip.animate({ translate: [offset, "0 0"] }, { duration: 300, easing: "ease-out" });
    }
  }

  /**
   * @param {Row[]} past
   * @param {Row[]} added
   */
  showVariables(past, added) {
    const values = Object.assign({}, this.firstValues, ...past.map((row) => row.variables));
    this.variables.replaceChildren(
      create("span", "", `${past.at(-1)?.ms ?? 0} ms`),
      ...Object.keys(values).map((name) => {
        const changed = added.some((row) => name in (row.variables ?? {}));
        return create("span", changed ? "changed" : "", `${name} = ${values[name]}`);
      }),
    );
  }

  /**
   * Lights the lines that just ran, and tags those where a thread stands.
   * @param {Row[]} added
   * @param {Row[]} standing
   */
  showLines(added, standing) {
    /** @type {(row: Row) => HTMLElement[]} */
    const lineOf = ({ file, line }) =>
      this.listings
        .filter((listing) => listing.dataset.file === file)
        .flatMap((listing) => all(listing, `[data-line="${line}"]`));
    for (const line of all(this.code, ".lit")) line.classList.remove("lit");
    for (const tag of all(this.code, ".tag")) tag.remove();
    const lit = added.flatMap(lineOf);
    for (const line of lit) line.classList.add("lit");
    for (const row of standing) lineOf(row)[0]?.append(create("b", "tag", row.thread));

    const focus = lit.at(-1) ?? standing.flatMap(lineOf)[0];
    if (!focus) return;
    for (const listing of this.listings) listing.classList.toggle("shown", listing.contains(focus));
    if (focus.parentElement) centre(focus.parentElement, focus);
  }
}
