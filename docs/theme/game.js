// The reader is the scheduler. Nothing here knows what a pool does: it walks a graph that the
// engine exported, first the wrong pool's and then the fixed one's.
/* global all, create, button, dataIn, recall, remember, recordWin, Stage */
"use strict";

/**
 * @typedef {object} Move
 * @property {string} label
 * @property {string} [thread] The one that it runs.
 * @property {number[]} rows What then happens.
 * @property {number} [to] Missing if the book has left out what follows.
 *
 * @typedef {object} Graph As generator/game.cpp writes it.
 * @property {number} start
 * @property {{moves: Move[], broken?: number}[]} nodes `broken` is the number of its ending.
 * @property {Row[]} rows
 * @property {Script["values"]} values
 * @property {string} replay The command that repeats a run, less the run's choices.
 */

/** The moves made against one pool. */
class Round {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {Graph} */
    this.graph = dataIn(element);
    this.stage = new Stage(element, this.graph);
    this.endings = [...element.querySelectorAll("template")];
    /** @type {number[]} The place of each move among those on offer. */
    this.path = [];
  }

  /** The node that the path leads to, and each move on the way with whether it was a choice. */
  walk() {
    let node = this.graph.nodes[this.graph.start];
    const made = this.path.map((option) => {
      const move = { ...node.moves[option], option, chosen: node.moves.length > 1 };
      node = this.graph.nodes[move.to ?? -1];
      return move;
    });
    return { node, made };
  }

  /** @type {(move: Move) => Row[]} */
  rowsOf = (move) => move.rows.map((number) => this.graph.rows[number]);

  /** @returns {Move | undefined} The first move of a shortest way from here to a break. */
  hint() {
    /** @type {Map<Graph["nodes"][0], Move | undefined>} */
    const reached = new Map([[this.walk().node, undefined]]);
    for (const [node, first] of reached) {
      if (node.broken !== undefined) return first;
      for (const move of node.moves) {
        const next = this.graph.nodes[move.to ?? -1];
        if (next && !reached.has(next)) reached.set(next, first ?? move);
      }
    }
    return undefined;
  }

  /**
   * Makes each choice of `other` that is on offer here, in order, and every move that is no choice.
   * @param {Round} other
   * @returns {string} What came of it.
   */
  imitate(other) {
    const wanted = other.walk().made.filter((move) => move.chosen);
    const goOn = () => {
      while (this.walk().node.moves.length === 1) this.path.push(0);
    };
    this.path = [];
    goOn();
    for (const { label } of wanted) {
      const { moves } = this.walk().node;
      const option = moves.findIndex((move) => move.label === label && move.to !== undefined);
      if (option >= 0) this.path.push(option);
      goOn();
    }
    const made = this.walk().made.filter((move) => move.chosen).length;
    return made === wanted.length
      ? "The same moves break nothing here."
      : `This pool allows ${made} of your ${wanted.length} choices, and they break nothing.`;
  }
}

class Game {
  /**
   * @param {HTMLElement} figure
   * @param {number} number Its place on the page.
   */
  constructor(figure, number) {
    this.figure = figure;
    this.key = `game ${number}`;
    this.rounds = all(figure, ".round").map((element) => new Round(element));
    this.wrong = this.rounds[0];
    this.fixed = this.rounds[1];
    this.round = this.wrong;

    this.moves = create("div", "moves");
    this.said = create("div", "said");
    this.said.role = "status";
    this.log = create("ol", "log");
    this.log.tabIndex = 0;
    this.log.ariaLabel = "What has happened";
    this.undo = button("undo", "Undo", () => this.goTo(this.round.path.slice(0, -1)));
    this.restart = button("restart", "Restart", () => this.goTo([]));
    this.hint = button("hint", "Hint", () => this.giveHint());
    this.leave = button("leave", "The wrong pool", () => this.show(this.wrong));
    const tools = create("div", "controls", this.undo, this.restart, this.hint, this.leave);
    this.desk = create("div", "desk", this.moves, tools, this.said, this.log);
    for (const { element, stage } of this.rounds) element.append(stage.state, stage.code);
    figure.tabIndex = -1;
    figure.addEventListener("keydown", (event) => this.press(event));

    // A path means nothing in another edition's graph, so the graph's size goes with it.
    this.edition = this.rounds.map(({ graph }) => graph.nodes.length).join();
    const saved = recall(this.key);
    if (saved?.edition === this.edition) {
      this.rounds.forEach((round, index) => (round.path = saved.paths[index]));
      this.round = this.rounds[saved.round];
    }
    this.show(this.round);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const tool = { u: this.undo, r: this.restart, h: this.hint }[event.key];
    (tool ?? all(this.moves, "button")[Number(event.key) - 1])?.click();
  }

  /** @param {number[]} path */
  goTo(path) {
    this.round.path = path;
    this.show(this.round);
    if (this.round.walk().node.broken !== undefined) recordWin();
  }

  giveHint() {
    if (this.hint.hidden) return;
    const move = this.round.hint();
    this.said.replaceChildren(move ? `Try: ${move.label}.` : "No break is left this way. Undo.");
  }

  /**
   * @param {Round} round
   * @param {string} [news]
   */
  show(round, news = "") {
    const focused = this.desk.contains(document.activeElement) ? document.activeElement : null;
    this.round = round;
    const paths = this.rounds.map(({ path }) => path);
    remember(this.key, { edition: this.edition, round: this.rounds.indexOf(round), paths });
    for (const other of this.rounds) other.element.hidden = other !== round;
    if (this.desk.parentElement !== round.element) round.element.append(this.desk);

    const { node, made } = round.walk();
    const broken = node.broken !== undefined;
    this.figure.classList.toggle("won", broken);
    this.undo.ariaDisabled = this.restart.ariaDisabled = String(made.length === 0);
    this.hint.hidden = broken || round === this.fixed;
    this.leave.hidden = round === this.wrong;
    this.showMoves();
    this.showOutcome(news);
    this.showLog();

    const last = made.at(-1);
    const next = node.moves.flatMap((move) =>
      round.rowsOf(move).filter((row) => row.thread === move.thread).slice(0, 1),
    );
    round.stage.show(made.flatMap(round.rowsOf), last?.rows.length ?? 0, next);
    if (focused && focused !== document.activeElement) {
      (all(this.moves, "button")[0] ?? this.undo).focus({ preventScroll: true });
    }
  }

  showMoves() {
    const { node, made } = this.round.walk();
    const now = made.flatMap(this.round.rowsOf).at(-1)?.ms ?? "0";
    const buttons = node.moves.map((move, option) => {
      const { label, to } = move;
      const element = button("move", label, () => {
        if (to !== undefined) this.goTo([...this.round.path, option]);
        else this.said.replaceChildren("The book leaves that run out. A terminal's play has it.");
      });
      element.ariaDisabled = String(to === undefined);
      const then = this.round.rowsOf(move)[0]?.ms ?? now;
      if (then !== now) element.dataset.ms = then;
      return element;
    });
    const tryFix = () => this.show(this.fixed, this.fixed.imitate(this.wrong));
    if (node.broken !== undefined) {
      buttons.push(button("try-fix", "Try the same moves on the fixed pool", tryFix));
    }
    this.moves.replaceChildren(...buttons);
  }

  /** @param {string} news */
  showOutcome(news) {
    const { node, made } = this.round.walk();
    if (node.broken !== undefined) {
      const ending = this.round.endings[node.broken];
      const choices = made.filter((move) => move.chosen).map((move) => move.option);
      const tail = choices.length > 0 ? `:${choices.join(".")}` : "";
      const command = create("code", "replay", this.round.graph.replay + tail);
      this.said.replaceChildren(
        create("p", "subject", "You broke it."),
        ending.content.cloneNode(true),
        create("p", "key", "In a terminal: ", command),
      );
    } else if (node.moves.length === 0) {
      const advice = this.round === this.wrong ? "Undo, and try another way." : news;
      this.said.replaceChildren(create("div", "ending", `The pool survives this run. ${advice}`));
    } else {
      const rows = made.slice(-1).flatMap(this.round.rowsOf);
      const spoken = rows.map(({ thread, text }) => `${thread} ${text}.`).join(" ");
      this.said.replaceChildren(news ? `${news} Play on.` : create("span", "spoken", spoken));
    }
  }

  showLog() {
    const { node, made } = this.round.walk();
    const items = made.flatMap((move, turn) => {
      // A break's own row is told in the ending.
      const isLast = turn === made.length - 1;
      const rows = this.round.rowsOf(move).slice(0, isLast && "broken" in node ? -1 : undefined);
      const lines = rows.map(({ thread, text }) => [create("b", "", thread), ` ${text}`]);
      if (!move.thread) lines.unshift([create("i", "", move.label)]);
      return lines.map((line) => create("li", isLast ? "fresh" : "", ...line));
    });
    this.log.replaceChildren(...items);
    this.log.scrollTop = this.log.scrollHeight;
  }
}

all(document, "figure.game").forEach((figure, number) => new Game(figure, number));
