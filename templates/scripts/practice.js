"use strict";

/**
 * What was found when the page was built. Of a start that is in none of these, nothing is known.
 * @typedef {object} Answers
 * @property {number[] | null} ring A closed tour, which serves for every start.
 * @property {number[][]} paths Each serves for both of its ends.
 * @property {string | null} none Why the board has no such tour at all.
 * @property {[number, string][]} barren Starts that have none, and why.
 */

/** @typedef {{shape: Shape, key: string, start: number | null, any: Answers, closed: Answers}} FieldData */
/** @typedef {FieldData & {board: TourBoard, squares: TourSquares, path: number[]}} Field */

/** The reader hops about a board, and tries to cover it. */
class TourPractice {
  /** @param {HTMLElement} root */
  constructor(root) {
    const { find, button } = TourPage;
    this.root = root;
    this.form = find(root, "form", HTMLFormElement);
    this.status = find(root, ".status", HTMLElement);
    this.fields = TourPage.all(root, "[data-play]").map((frame) => this.makeField(frame));
    /** @type {TourTransport | null} */
    this.demonstration = null;
    this.isHinted = false;
    this.awaitsStart = false;
    this.undoButton = button(root, "undo", () => this.undo());
    this.restartButton = button(root, "restart", () => this.restart());
    this.hintButton = button(root, "hint", () => {
      this.isHinted = true;
      this.update();
    });
    this.showButton = button(root, "show", () => (this.demonstration ? this.resume() : this.demonstrate()));
    this.form.addEventListener("change", () => this.resume());
    this.update();
  }

  /**
   * @param {HTMLElement} frame
   * @returns {Field}
   */
  makeField(frame) {
    /** @type {FieldData} */
    const data = JSON.parse(frame.dataset.play ?? "");
    const board = new TourBoard(frame, data.shape);
    const squares = new TourSquares(
      board,
      (cell) => this.hop(cell),
      () => this.undo(),
    );
    return { ...data, board, squares, path: TourPractice.opening(data) };
  }

  /** @param {string} name */
  setting(name) {
    return new FormData(this.form).get(name);
  }

  get field() {
    return this.fields[Number(this.setting("board"))];
  }

  get mustClose() {
    return this.setting("goal") === "closed";
  }

  get answers() {
    return this.mustClose ? this.field.closed : this.field.any;
  }

  get closes() {
    const { board, path } = this.field;
    return path.length === board.size && path.length > 2 && board.isMove(path[path.length - 1], path[0]);
  }

  /** The move that closes a loop scores as one more square. */
  get score() {
    const { board, path, key } = this.field;
    const most = board.size + Number(this.mustClose);
    return {
      kept: new TourScore(`practice ${key} ${this.mustClose ? "closed" : "any"}`, most),
      now: path.length + Number(this.mustClose && this.closes),
      most,
    };
  }

  /**
   * The unvisited squares that are one move from a square.
   * @param {number | undefined} cell
   */
  exits(cell = this.field.path.at(-1)) {
    const { shape, path } = this.field;
    return cell === undefined ? [] : shape.moves[cell].filter((to) => !path.includes(to));
  }

  /** The moves after which there is none, though squares are left. */
  deadEnds() {
    const { board, path } = this.field;
    return path.length + 1 < board.size ? this.exits().filter((cell) => !this.exits(cell).length) : [];
  }

  /** Warnsdorff's choices: the moves that have the fewest exits, of those that do not end the attempt. */
  choices() {
    const { board, path } = this.field;
    const waysHome = this.mustClose && path.length + 1 < board.size ? this.exits(path[0]) : [];
    const shunned = [...this.deadEnds(), ...(waysHome.length === 1 ? waysHome : [])];
    const moves = this.exits().filter((cell) => !shunned.includes(cell));
    const fewest = Math.min(...moves.map((cell) => this.exits(cell).length));
    return moves.filter((cell) => this.exits(cell).length === fewest);
  }

  /** The unvisited squares to which no way is left. */
  stranded() {
    const { board, path } = this.field;
    if (!path.length) return [];
    const reached = new Set(this.exits());
    for (const cell of reached) for (const next of this.exits(cell)) reached.add(next);
    return board.cells().filter((cell) => !reached.has(cell) && !path.includes(cell));
  }

  /** @param {number} cell */
  hop(cell) {
    const { board, path } = this.field;
    if (this.demonstration) return;
    if (path.length && !this.exits().includes(cell)) {
      const here = board.name(path[path.length - 1]);
      const why = path.includes(cell) ? "has been visited" : `is not one move from ${here}`;
      TourPage.say(this.status, `${board.name(cell)} ${why}.`, "bad");
      return;
    }
    path.push(cell);
    const { kept, now } = this.score;
    if (now > 1) kept.offer(now);
    if (this.awaitsStart) this.demonstrate();
    else this.resume();
  }

  undo() {
    if (!this.demonstration) this.field.path.pop();
    this.resume();
  }

  restart() {
    this.field.path = TourPractice.opening(this.field);
    this.resume();
  }

  /** @param {FieldData} field */
  static opening({ start }) {
    return start === null ? [] : [start];
  }

  /** Back to the reader's own attempt. */
  resume() {
    this.demonstration?.pause();
    this.demonstration?.element.remove();
    this.demonstration = null;
    this.isHinted = this.awaitsStart = false;
    this.update();
  }

  /** Why there is no tour from the chosen start, if that is known. */
  obstacle() {
    const { board, path } = this.field;
    const { none, barren } = this.answers;
    if (none) return `This board has no ${this.mustClose ? "closed " : ""}tour. ${none}`;
    const reason = barren.find(([cell]) => cell === path[0])?.[1];
    return reason && `No tour starts on ${board.name(path[0])}. ${reason}`;
  }

  /** @param {number} start */
  tourFrom(start) {
    const { ring, paths } = this.answers;
    if (ring) return TourBoard.turned(ring, ring.indexOf(start));
    return paths.flatMap((path) => [path, [...path].reverse()]).find((path) => path[0] === start);
  }

  demonstrate() {
    const { board, path, squares } = this.field;
    this.resume();
    const tour = path.length ? this.tourFrom(path[0]) : undefined;
    if (!tour) {
      const obstacle = this.obstacle();
      this.awaitsStart = !path.length && !obstacle;
      const unknown = "No tour from this start was found in a short search. There may still be one.";
      if (this.awaitsStart) TourPage.say(this.status, "Pick the square to start from.");
      else TourPage.say(this.status, obstacle || unknown, obstacle ? "bad" : "unsure");
      return;
    }
    this.demonstration = new TourTransport(tour.length, (step) => {
      const cells = tour.slice(0, step);
      const closing = this.answers.ring && step === tour.length ? [board.closing(tour)] : [];
      board.show([board.lines(TourBoard.moves(cells), "path"), ...closing, ...board.beads(cells)]);
      board.follow(tour[step - 1]);
      return board.name(tour[step - 1]);
    });
    board.frame.after(this.demonstration.element);
    this.demonstration.play();
    squares.describe((cell) => `step ${tour.indexOf(cell) + 1}`);
    this.showButton.textContent = "My turn";
    TourPage.enable(this.hintButton, false);
    TourPage.enable(this.restartButton, true);
    TourPage.say(this.status, `One ${this.answers.ring ? "closed " : ""}tour from ${board.name(tour[0])}.`);
  }

  update() {
    const { board, path, squares } = this.field;
    for (const field of this.fields) field.board.frame.hidden = field !== this.field;
    const [legal, stranded] = [this.exits(), this.stranded()];
    const hinted = this.isHinted ? this.choices() : [];
    const showsExits = this.isHinted || this.setting("exits") !== null;
    /** @param {number} cell */
    const invitation = (cell) =>
      showsExits
        ? board.text(board.centre(cell), this.exits(cell).length, "text", 40, 700)
        : board.disc(cell, 9, "f-path");
    board.show([
      ...legal.map((cell) => board.tint(cell, hinted.includes(cell) ? "yellow" : "blue")),
      ...stranded.flatMap((cell) => [
        board.tint(cell, "blush"),
        board.text(board.centre(cell), "×", "alert", 48),
      ]),
      board.lines(TourBoard.moves(path), "path"),
      ...(this.closes ? [board.closing(path)] : []),
      ...hinted.map((cell) => board.disc(cell, 36, "s-text", 4)),
      ...legal.map(invitation),
      ...board.beads(path),
    ]);
    squares.describe((cell) => {
      if (path.includes(cell)) return `step ${path.indexOf(cell) + 1}`;
      if (!legal.includes(cell)) return stranded.includes(cell) ? "stranded" : "";
      return showsExits ? `legal, ${TourPage.counted(this.exits(cell).length, "exit")}` : "legal";
    });
    this.showButton.textContent = "Show me";
    TourPage.enable(this.undoButton, path.length > 0);
    TourPage.enable(this.restartButton, `${path}` !== `${TourPractice.opening(this.field)}`);
    TourPage.enable(this.hintButton, legal.length > 0);
    TourPage.say(this.status, ...this.news(stranded, hinted));
    this.showScore();
    if (path.length) board.follow(path[path.length - 1]);
  }

  /**
   * @param {number[]} stranded
   * @param {number[]} hinted
   * @returns {[string, "" | "good" | "bad"]}
   */
  news(stranded, hinted) {
    const { board, path } = this.field;
    const left = board.size - path.length;
    if (this.closes) return [`A closed tour: all ${board.size} squares, and one move from home.`, "good"];
    if (!left && this.mustClose) return ["A tour, but it does not close into a loop.", "bad"];
    if (!left) return [`A tour: all ${TourPage.counted(board.size, "square")}, each once.`, "good"];
    if (path.length && !this.exits().length) {
      return [`Stuck, with ${TourPage.counted(left, "square")} left. Undo, or restart.`, "bad"];
    }
    const warning = this.warning(stranded);
    if (hinted.length) {
      const exits = TourPage.counted(this.exits(hinted[0]).length, "exit");
      const choice = `${this.listed(hinted, "disjunction")}, with ${exits}.`;
      if (warning) return [`${warning} To play on, try ${choice}`, "bad"];
      const isRule = this.exits().every((cell) => this.exits(cell).length >= this.exits(hinted[0]).length);
      return [`${isRule ? "Warnsdorff’s rule says" : "To keep a way home, try"} ${choice}`, ""];
    }
    if (warning) return [warning, "bad"];
    if (this.isHinted) return ["The only move takes the last way home, so this cannot close.", "bad"];
    if (!path.length) return ["Pick a square to start on.", ""];
    const here = board.name(path[path.length - 1]);
    return [`On ${here}. Next: ${this.listed(this.exits(), "disjunction")}.`, ""];
  }

  /**
   * Why the attempt cannot reach its goal, if that is plain. Only a hint looks a move ahead.
   * @param {number[]} stranded
   */
  warning(stranded) {
    const { board, path } = this.field;
    const [deadEnd] = this.isHinted ? this.deadEnds() : [];
    const obstacle = this.obstacle();
    if (obstacle && (this.isHinted || !stranded.length)) return obstacle;
    if (stranded.length) {
      const which = stranded.length > 4 ? `${stranded.length} squares` : this.listed(stranded, "conjunction");
      return `Stranded: ${which} can no longer be reached.`;
    }
    if (deadEnd !== undefined) {
      return `No tour goes on from here: ${board.name(deadEnd)} is a dead end now, and out of reach later.`;
    }
    if (this.mustClose && path.length && !this.exits(path[0]).length) {
      return `No way back to ${board.name(path[0])} is left, so this cannot close.`;
    }
    return "";
  }

  /**
   * @param {number[]} cells
   * @param {"conjunction" | "disjunction"} type
   */
  listed(cells, type) {
    return new Intl.ListFormat("en-GB", { type }).format(cells.map((cell) => this.field.board.name(cell)));
  }

  showScore() {
    const { board, path } = this.field;
    const { kept, most } = this.score;
    const best = kept.best();
    const feat = best === most ? `a ${this.mustClose ? "closed" : "whole"} tour` : `${best} squares`;
    TourPage.find(this.root, ".tally", HTMLElement).textContent = `${path.length} of ${board.size}`;
    TourPage.find(this.root, ".best", HTMLElement).textContent = best ? `Best: ${feat}.${kept.caveat()}` : "";
  }
}

for (const root of TourPage.all(document, ".practice")) new TourPractice(root);
