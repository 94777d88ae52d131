"use strict";

/** An answer that may also be clicked out: the reader counts up or down from any square with a number. */
class TourPuzzle extends TourAnswer {
  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} frame
   */
  constructor(root, frame) {
    /** @type {Task} */
    const task = JSON.parse(frame.dataset.play ?? "");
    super(root, task.question);
    this.task = task;
    this.board = new TourBoard(frame, task.shape);
    this.squares = new TourSquares(
      this.board,
      (cell) => this.choose(cell),
      () => this.undo(),
      (cell) => this.erase(this.numbering.steps.get(cell) ?? 0),
    );
    this.cellNamed = new Map(this.board.cells().map((cell) => [this.board.name(cell), cell]));
    /** The step to go on from, or 0; and whether to count up or down. */
    this.cursor = 0;
    this.way = 1;
    /** @type {{work: Work, cursor: number, way: number}[]} */
    this.history = [];
    this.undoButton = TourPage.button(root, "undo", () => this.undo());
    this.restartButton = TourPage.button(root, "restart", () => this.edit([], 0));
    this.eraseButton = this.button("Erase", () => this.erase(this.cursor));
    this.firstButton = this.button("Pick step 1", () => {
      this.cursor = 0;
      this.show();
    });
    this.undoButton.after(this.eraseButton);
    if (!this.numbering.given.has(1) && task.given.length) this.restartButton.after(this.firstButton);
    this.form = TourPage.find(root, "form", HTMLFormElement);
    this.form.addEventListener("change", () => this.turn(Number(new FormData(this.form).get("way"))));
  }

  open() {
    super.open();
    this.goOnFrom(this.work.steps.at(-1)?.[0] ?? 0);
    this.show();
  }

  /** @param {Work} work */
  isSound(work) {
    const cells = new Set(this.cellNamed.values());
    return (
      super.isSound(work) && work.steps.every(([step, cell]) => Number.isInteger(step) && cells.has(cell))
    );
  }

  get numbering() {
    return new TourNumbering(this.task, this.board.size, this.work.steps);
  }

  /**
   * Puts the cursor on a step, and turns it if only the other way has a gap.
   * @param {number} step
   */
  select(step, numbering = this.numbering) {
    const hasGap = (/** @type {number} */ way) => numbering.isFree(numbering.after(step, way));
    this.cursor = step;
    if (!hasGap(this.way) && hasGap(-this.way)) this.way = -this.way;
  }

  /**
   * Puts the cursor at the end of a step's stretch, or else of the first stretch.
   * @param {number} step
   */
  goOnFrom(step, numbering = this.numbering) {
    if (!numbering.cells.has(step)) this.way = 1;
    const from = [step, 1].find((it) => numbering.cells.has(it));
    if (from) this.select(numbering.end(from, this.way), numbering);
    else this.cursor = 0;
  }

  /** @param {number} way */
  turn(way) {
    const { numbering } = this;
    const end = numbering.end(this.cursor, way);
    const canTurn = !this.cursor || numbering.isFree(numbering.after(end, way));
    if (canTurn) [this.cursor, this.way] = [end, way];
    this.show();
    if (!canTurn) TourPage.say(this.status, `There is no gap ${way > 0 ? "after" : "before"} step ${end}.`);
  }

  /** The squares that can take the next number. */
  legal(numbering = this.numbering) {
    return numbering.isFree(numbering.after(this.cursor, this.way)) ? numbering.exits(this.cursor) : [];
  }

  /** @param {number} cell */
  choose(cell) {
    const { numbering, board } = this;
    const [here, there] = [numbering.cells.get(this.cursor), numbering.steps.get(cell)];
    const next = here === undefined ? 1 : numbering.after(this.cursor, this.way);
    if (there) {
      this.select(there);
      this.show();
    } else if (here === undefined ? numbering.isFree(1) : this.legal().includes(cell)) {
      this.edit([...numbering.own, [next, cell]], next);
    } else {
      const isTooFar = here !== undefined && numbering.isFree(next);
      const refusal = isTooFar && `${board.name(cell)} is not one move from ${board.name(here)}.`;
      TourPage.say(
        this.status,
        refusal || "Pick a number beside a gap, or erase a step to make one.",
        "unsure",
      );
    }
  }

  /**
   * Takes one step off the board, and leaves all the others.
   * @param {number} step
   */
  erase(step) {
    const { numbering } = this;
    if (!numbering.own.has(step)) return;
    const way = [this.way, -this.way].find((it) => numbering.cells.has(numbering.after(step, -it))) ?? 1;
    const others = [...numbering.own].filter(([other]) => other !== step);
    this.edit(others, numbering.after(step, -way), way);
  }

  /**
   * @param {[number, number][]} steps
   * @param {number} from The step to go on from.
   */
  edit(steps, from, way = this.way) {
    const numbering = new TourNumbering(this.task, this.board.size, steps);
    const text = steps.length ? this.names(numbering.path()) : "";
    this.remember();
    this.way = way;
    this.goOnFrom(from, numbering);
    this.change({ steps, text, stage: "clicked", coords: null });
  }

  /** @param {number[]} cells */
  names(cells) {
    return cells.map((cell) => this.board.name(cell)).join(" ");
  }

  remember() {
    this.history.push({ work: this.work, cursor: this.cursor, way: this.way });
  }

  /** @param {"typing" | "sent"} stage */
  type(stage) {
    const isTyping = this.work.stage === "typing" && this.work.text;
    if (!isTyping && this.box.value !== this.work.text) this.remember();
    super.type(stage);
  }

  undo() {
    const last = this.history.pop();
    if (last) {
      [this.cursor, this.way] = [last.cursor, last.way];
      this.change(last.work);
    } else {
      // The history does not outlast a reload, but the order of the steps does.
      this.erase(this.work.steps.at(-1)?.[0] ?? 0);
      this.history = [];
    }
  }

  request() {
    if (this.work.stage !== "clicked") return super.request();
    const path = this.numbering.path();
    return this.work.text && path.length ? { moves: this.names(path) } : null;
  }

  /** Numbers the board from a text that has been marked, so that clicks can mend it or go on. */
  read() {
    const { result } = this;
    if (this.work.stage !== "sent" || !result || !this.isOnBoard(result)) return;
    const { tour, faults, score } = result.mark;
    // Past a number that is missing or repeated, a square's place in the list is not its step.
    const isInStep = !faults.some(({ kind, step }) => kind === "repeated" || (kind === "missing" && step));
    const steps = tour.slice(0, isInStep ? undefined : score).flatMap((name, index) => {
      const cell = this.cellNamed.get(name);
      return cell === undefined ? [] : [/** @type {[number, number]} */ ([index + 1, cell])];
    });
    /** @type {Work} */
    this.work = { ...this.work, steps, stage: "read" };
    // The cursor's ring would hide a fault.
    if (faults.some(({ kind }) => kind !== "incomplete")) this.cursor = 0;
    else this.goOnFrom(0);
  }

  /** @param {Marked} marked */
  isOnBoard({ mark }) {
    return mark.tour.length > 0 && !mark.faults.some(({ kind }) => kind === "wrong-board");
  }

  /** Whether the mark is of the whole of an answer, and not of clicks that are under way. */
  get isHandedIn() {
    return this.work.stage !== "clicked" || this.numbering.path().length === this.board.size;
  }

  /** @returns {Saying} */
  saying() {
    const [guidance, mark] = [this.guidance(), this.result?.mark];
    if (!this.marked)
      return this.work.text && this.work.stage === "typing" ? ["Check it when you are ready.", ""] : guidance;
    if (this.isHandedIn || mark?.verdict === "correct") return super.saying();
    const breach = mark?.faults.find(({ kind }) => kind === "rule");
    if (breach) return [TourAnswer.sentence(breach.message), "bad"];
    // Where a path may end by getting stuck, only the engine knows that it is right.
    return !mark && !this.numbering.exits(this.cursor).length && this.cursor ? super.saying() : guidance;
  }

  /** @returns {Saying} */
  guidance() {
    const { board, numbering, cursor } = this;
    const broken = numbering.links().find(({ isMove }) => !isMove);
    if (broken) {
      const [from, to] = broken.move.map((cell) => board.name(cell));
      return [`Step ${broken.step} on ${from} is not one move from step ${broken.next} on ${to}.`, "bad"];
    }
    const [here, next] = [numbering.cells.get(cursor), numbering.after(cursor, this.way)];
    if (here === undefined && !numbering.isFree(1)) return ["Pick a number to go on from.", ""];
    if (here === undefined) {
      return [`Pick a square for step 1${numbering.cells.size ? ", or go on from a number" : ""}.`, ""];
    }
    const place = `Step ${cursor} is on ${board.name(here)}.`;
    if (!numbering.isFree(next)) {
      return [`${place} ${numbering.own.has(cursor) ? "Erase it, or pick" : "Pick"} another number.`, ""];
    }
    if (!this.legal().length) return [`No square is left for step ${next}. Undo, or erase a step.`, "bad"];
    return [`${place} Where is step ${next}?`, ""];
  }

  show() {
    this.read();
    super.show();
    const { numbering, cursor, work } = this;
    const legal = this.legal(numbering);
    this.squares.describe((cell) => {
      const step = numbering.steps.get(cell);
      if (!step) return legal.includes(cell) ? "legal" : "";
      return `step ${step}${numbering.given.has(step) ? ", given" : ""}`;
    });
    TourPage.find(this.form, `[name=way][value="${this.way}"]`, HTMLInputElement).checked = true;
    const canPickFirst = numbering.isFree(1) && cursor > 0;
    TourPage.enable(this.undoButton, this.history.length + numbering.own.size > 0);
    TourPage.enable(this.eraseButton, numbering.own.has(cursor));
    TourPage.enable(this.firstButton, canPickFirst);
    TourPage.enable(this.restartButton, numbering.own.size > 0 || canPickFirst || work.text !== "");
  }

  draw() {
    const { board, numbering, result } = this;
    const here = numbering.cells.get(this.cursor);
    const isDone = result?.mark.verdict === "correct";
    const ring = here === undefined || isDone ? [] : [board.disc(here, 42, "s-text", 4)];
    const faults = result?.mark.faults.filter(({ kind }) => kind !== "incomplete") ?? [];
    const picture =
      result && faults.length && this.isHandedIn && this.isOnBoard(result) && result.details.picture;
    if (picture) {
      board.showPicture(picture.svg, ring);
    } else {
      const path = numbering.path();
      const links = numbering.links().filter((link) => link.next > link.step || !link.isMove);
      const home = numbering.link(board.size);
      const closing = home?.isMove ? [board.closing([...home.move].reverse())] : [];
      if (!home && isDone && result.mark.closed) closing.push(board.closing(path));
      /** @param {boolean} isMove */
      const moves = (isMove) => links.filter((link) => link.isMove === isMove).map((link) => link.move);
      const breaches = faults.filter(({ kind }) => kind === "rule");
      const blamed = breaches.flatMap(({ step }) => numbering.cells.get(step ?? 0) ?? []);
      board.show([
        ...this.legal(numbering).flatMap((cell) => [
          board.tint(cell, "green"),
          board.disc(cell, 9, "f-proved"),
        ]),
        ...blamed.map((cell) => board.tint(cell, "coral")),
        board.lines(moves(true), "path"),
        board.lines(moves(false), "alert", { width: 8 }),
        ...closing,
        ...[...numbering.cells].flatMap(([step, cell]) =>
          board.bead(cell, step, numbering.given.has(step) ? "given" : "plain"),
        ),
        ...ring,
      ]);
    }
    this.squares.fit();
    if (here !== undefined) board.follow(here);
  }
}

for (const frame of TourPage.all(document, ".puzzle .play [data-play]")) {
  new TourPuzzle(/** @type {HTMLElement} */ (frame.closest(".play")), frame).open();
}
