"use strict";

/**
 * A path to step through.
 * @typedef {object} Playback
 * @property {Shape} shape
 * @property {number[]} cells
 * @property {number[] | null} numbers Its steps, where they are not 1, 2, 3 and so on.
 * @property {number[]} wrong The places in `cells` that no move reaches from the place before.
 * @property {boolean} closes
 * @property {number[] | null} [parts] For each move of a symmetric line, which part it is in.
 * @property {{rows: number[], cols: number[], diagonals: number[]}} [sums]
 */

/** Plays a tour on its picture, with the overlays that its page offers. */
class TourPlayer {
  static PARTS = ["path", "gold", "text"];
  static MOST_NUMBERED = 2500;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    /** @type {Playback} */
    this.tour = JSON.parse(frame.dataset.play ?? "");
    this.board = new TourBoard(frame, this.tour.shape);
    this.viewBox = (this.board.svg.getAttribute("viewBox") ?? "").split(" ").map(Number);
    this.usual = frame.querySelector(".drawn text") ? ["Line", "Numbers"] : ["Line"];
    this.shown = new Set(this.usual);
    this.transport = new TourTransport(this.tour.cells.length, (step) => this.show(step));
    this.transport.go(this.tour.cells.length);
    frame.after(this.transport.element);
    frame.addEventListener("click", (event) => {
      const index = this.tour.cells.indexOf(this.board.cellAt(event));
      if (index >= 0) this.transport.stopAt(index + 1);
    });
    frame
      .closest(".tour")
      ?.querySelector(".switches")
      ?.append(...this.switches());
  }

  switches() {
    const { cells, parts, sums, shape } = this.tour;
    const offered = {
      Line: true,
      Numbers: cells.length <= TourPlayer.MOST_NUMBERED,
      Colours: true,
      Symmetry: parts,
      Sums: sums,
      "All moves": shape.moves.length,
    };
    const names = Object.entries(offered).flatMap(([name, isOffered]) => (isOffered ? [name] : []));
    return names.map((name) => {
      const box = TourPage.make("input", { type: "checkbox" });
      box.checked = this.shown.has(name);
      box.addEventListener("change", () => {
        this.shown[box.checked ? "add" : "delete"](name);
        this.show(this.transport.step);
      });
      return TourPage.make("label", { class: "chip" }, box, name);
    });
  }

  /** @param {number} step */
  show(step) {
    const { board, shown, tour } = this;
    const [x, y, width, height] = this.viewBox;
    const [right, above] = shown.has("Sums") ? [115, 65] : [0, 0];
    board.svg.setAttribute("viewBox", `${x} ${y - above} ${width + right} ${height + 1.3 * above}`);
    board.svg.classList.toggle("is-toned", shown.has("Colours"));
    const drawn = [...shown].filter((name) => name !== "Colours");
    const isUsual = drawn.length === this.usual.length && this.usual.every((name) => shown.has(name));
    board.show(isUsual && step === tour.cells.length ? null : this.marks(step));
    if (step < tour.cells.length) this.follow(tour.cells[step - 1]);
    return board.name(tour.cells[step - 1]);
  }

  /**
   * A long board scrolls on a phone, and the piece must stay in sight.
   * @param {number} cell
   */
  follow(cell) {
    const { frame, cols } = this.board;
    frame.scrollLeft = (frame.scrollWidth * ((cell % cols) + 0.5)) / cols - frame.clientWidth / 2;
  }

  /** @param {number} step */
  marks(step) {
    const { board, shown, tour } = this;
    const cells = tour.cells.slice(0, step);
    const isWhole = step === tour.cells.length;
    const marks = [];
    if (shown.has("All moves")) {
      const moves = tour.shape.moves.flatMap((onward, from) =>
        onward.filter((to) => from < to).map((to) => /** @type {Move} */ ([from, to])),
      );
      marks.push(board.lines(moves, "faded", { width: 1.5 }));
    }
    if (shown.has("Line") || shown.has("Symmetry")) {
      marks.push(...this.lines(cells), ...(isWhole && tour.closes ? [board.closing(cells)] : []));
    }
    if (shown.has("Sums") && isWhole) marks.push(...this.sums());
    const number = (/** @type {number} */ index) => tour.numbers?.[index] ?? index + 1;
    return [...marks, ...board.beads(cells, shown.has("Numbers") ? number : null)];
  }

  /** @param {number[]} cells */
  lines(cells) {
    const wrong = new Set(this.tour.wrong);
    const parts = this.shown.has("Symmetry") ? this.tour.parts : null;
    /** @param {number} index */
    const colourOf = (index) => (wrong.has(index + 1) ? "alert" : TourPlayer.PARTS[parts?.[index] ?? 0]);
    const moves = TourBoard.moves(cells);
    const width = this.shown.has("Numbers") ? 4 : 5.5;
    return [...TourPlayer.PARTS, "alert"].map((colour) => {
      const own = moves.filter((_, index) => colourOf(index) === colour);
      return this.board.lines(own, colour, { width: colour === "alert" ? 8 : width });
    });
  }

  /** Rows on the right, columns above, and each diagonal beyond its right-hand end. */
  sums() {
    const { board } = this;
    const { rows = [], cols = [], diagonals = [] } = this.tour.sums ?? {};
    const [right, top, bottom] = [board.cols * 100 + 62, -42, board.rows * 100 + 38];
    /** @type {(x: number, y: number, sum: number, colour: string) => Element} */
    const total = (x, y, sum, colour) => board.text({ x, y }, sum, colour, 28, 700);
    return [
      ...rows.map((sum, row) => total(right, row * 100 + 50, sum, "text")),
      ...cols.map((sum, col) => total(col * 100 + 50, top, sum, "text")),
      ...diagonals.map((sum, index) => total(right, index ? top : bottom, sum, "caption")),
    ];
  }
}

for (const frame of TourPage.all(document, ":is(.figure, .tour) [data-play]")) new TourPlayer(frame);
