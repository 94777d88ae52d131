"use strict";

/**
 * A question whose answer is a tour. It holds no solution.
 * @typedef {object} Task
 * @property {Shape} shape
 * @property {[number, number][]} given Steps and their cells. They may contradict one another.
 * @property {boolean | null} closed Whether the tour must close, or must not.
 * @property {string} unchecked The conditions that only `grade` can check, in words.
 * @property {string | null} label What an answer to a part starts with.
 */

/** The reader numbers the squares, counting up or down from any that has a number. */
class TourPuzzle {
  /** @param {HTMLElement} root */
  constructor(root) {
    const { find, button } = TourPage;
    const frame = find(root, "[data-play]", HTMLElement);
    /** @type {Task} */
    this.task = JSON.parse(frame.dataset.play ?? "");
    this.board = new TourBoard(frame, this.task.shape);
    this.squares = new TourSquares(
      this.board,
      (cell) => this.choose(cell),
      () => this.undo(),
    );
    this.status = find(root, ".status", HTMLElement);
    this.answer = find(root, "textarea", HTMLTextAreaElement);
    this.form = find(root, "form", HTMLFormElement);
    /** @type {Map<number, number>} The cell of each step. */
    this.cells = new Map();
    /** @type {{step: number, from: number, way: number}[]} What the reader has placed, and from where. */
    this.placed = [];
    /** The step to go on from, or 0; and whether to count up or down. */
    this.cursor = 0;
    this.way = 1;
    this.undoButton = button(root, "undo", () => this.undo());
    this.restartButton = button(root, "restart", () => this.restart());
    this.copyButton = button(root, "copy", () => this.copy());
    this.form.addEventListener("change", () => {
      this.way = Number(new FormData(this.form).get("way"));
      this.update();
    });
    this.restart();
  }

  restart() {
    this.cells = new Map();
    this.placed = [];
    for (const [step, cell] of this.task.given) {
      if (!this.cells.has(step) && !this.stepOn(cell)) this.cells.set(step, cell);
    }
    this.way = 1;
    this.select(this.cells.has(1) ? 1 : 0);
    this.runOn();
    this.update();
  }

  /** @param {number} cell */
  stepOn(cell) {
    return [...this.cells].find(([, other]) => other === cell)?.[0] ?? 0;
  }

  /** @param {number} step */
  isFree(step) {
    return step >= 1 && step <= this.board.size && !this.cells.has(step);
  }

  /** @param {number} step */
  select(step) {
    this.cursor = step;
    if (!this.isFree(step + this.way) && this.isFree(step - this.way)) this.way = -this.way;
  }

  /** Moves the cursor over the steps ahead of it that are joined up already. */
  runOn() {
    for (;;) {
      const [here, next] = [this.cells.get(this.cursor), this.cells.get(this.cursor + this.way)];
      if (here === undefined || next === undefined || !this.board.isMove(here, next)) return;
      this.cursor += this.way;
    }
  }

  /** The squares that can take the next number. */
  legal() {
    const here = this.cells.get(this.cursor);
    if (here === undefined || !this.isFree(this.cursor + this.way)) return [];
    return this.task.shape.moves[here].filter((cell) => !this.stepOn(cell));
  }

  /** @param {number} cell */
  choose(cell) {
    const here = this.cells.get(this.cursor);
    if (this.stepOn(cell)) {
      this.select(this.stepOn(cell));
    } else if (here === undefined || this.legal().includes(cell)) {
      const step = here === undefined ? 1 : this.cursor + this.way;
      this.placed.push({ step, from: this.cursor, way: this.way });
      this.cells.set(step, cell);
      [this.cursor, this.way] = [step, here === undefined ? 1 : this.way];
      this.runOn();
    } else if (this.isFree(this.cursor + this.way)) {
      TourPage.say(
        this.status,
        `${this.board.name(cell)} is not one move from ${this.board.name(here)}.`,
        "bad",
      );
      return;
    }
    this.update();
  }

  undo() {
    const last = this.placed.pop();
    if (!last) return;
    this.cells.delete(last.step);
    [this.cursor, this.way] = [last.from, last.way];
    this.update();
  }

  /** Each two steps in a row that both have squares. */
  links() {
    return [...this.cells].flatMap(([step, from]) => {
      const to = this.cells.get(step + 1);
      if (to === undefined) return [];
      return [{ step, move: /** @type {Move} */ ([from, to]), isLegal: this.board.isMove(from, to) }];
    });
  }

  /** The squares of steps 1, 2, 3 and so on, up to the first gap. */
  path() {
    const path = [];
    for (let cell = this.cells.get(1); cell !== undefined; cell = this.cells.get(path.length + 1))
      path.push(cell);
    return path;
  }

  /** @param {number[]} path */
  closes(path) {
    return (
      path.length === this.board.size && path.length > 2 && this.board.isMove(path[path.length - 1], path[0])
    );
  }

  /** @returns {[string, "" | "good" | "bad" | "unsure"]} */
  verdict() {
    const { board, task, cursor, way } = this;
    const path = this.path();
    const broken = this.links().find(({ isLegal }) => !isLegal);
    if (broken) {
      const [from, to] = broken.move.map((cell) => board.name(cell));
      return [`Step ${broken.step} on ${from} is not one move from step ${broken.step + 1} on ${to}.`, "bad"];
    }
    if (path.length !== board.size) {
      const here = this.cells.get(cursor);
      if (here === undefined)
        return [`Pick a square for step 1${this.cells.size ? ", or go on from a number" : ""}.`, ""];
      if (!this.isFree(cursor + way))
        return ["This stretch is joined up. Pick another number to go on from.", ""];
      if (!this.legal().length)
        return [`No square is left for step ${cursor + way}. Undo, or restart.`, "bad"];
      return [`Step ${cursor} is on ${board.name(here)}. Where is step ${cursor + way}?`, ""];
    }
    const unmet = task.given.find(([step, cell]) => path[step - 1] !== cell);
    if (unmet) return [`A tour, but step ${unmet[0]} must be on ${board.name(unmet[1])}.`, "bad"];
    if (task.closed !== null && task.closed !== this.closes(path)) {
      return [task.closed ? "A tour, but it must close." : "A tour, but it must not close.", "bad"];
    }
    if (task.unchecked) {
      return [
        `A tour, but this page cannot check ${task.unchecked}. Copy the answer for “tourbook grade”.`,
        "unsure",
      ];
    }
    return ["Correct. That tour meets every condition.", "good"];
  }

  update() {
    const { board } = this;
    const [legal, links, path] = [this.legal(), this.links(), this.path()];
    const here = path.length === board.size ? undefined : this.cells.get(this.cursor);
    /** @param {boolean} isLegal */
    const moves = (isLegal) => links.filter((link) => link.isLegal === isLegal).map((link) => link.move);
    const given = new Set(this.task.given.map(([, cell]) => cell));
    board.show([
      ...legal.flatMap((cell) => [board.tint(cell, "green"), board.disc(cell, 9, "f-proved")]),
      board.lines(moves(true), "path"),
      board.lines(moves(false), "alert", { width: 8 }),
      ...(this.closes(path) ? [board.closing(path)] : []),
      ...[...this.cells].flatMap(([step, cell]) =>
        board.bead(cell, step, given.has(cell) ? "given" : "plain"),
      ),
      ...(here === undefined ? [] : [board.disc(here, 42, "s-alert", 5.5)]),
    ]);
    this.squares.describe((cell) => {
      const step = this.stepOn(cell);
      return step ? `step ${step}${given.has(cell) ? ", given" : ""}` : legal.includes(cell) ? "legal" : "";
    });
    TourPage.find(this.form, `[name=way][value="${this.way}"]`, HTMLInputElement).checked = true;
    const names = path.map((cell) => board.name(cell)).join(" ");
    this.answer.value = names && this.task.label ? `${this.task.label}: ${names}` : names;
    this.copyButton.textContent = "Copy answer";
    TourPage.enable(this.copyButton, path.length > 0);
    TourPage.enable(this.undoButton, this.placed.length > 0);
    TourPage.enable(this.restartButton, this.placed.length > 0);
    TourPage.say(this.status, ...this.verdict());
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(`${this.answer.value}\n`);
      this.copyButton.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from a page that is served without HTTPS.
      this.answer.select();
      this.copyButton.textContent = "Selected: now copy it";
    }
  }
}

for (const root of TourPage.all(document, ".puzzle .play")) new TourPuzzle(root);
