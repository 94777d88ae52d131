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
  /** @type {TourPlayer[]} */
  static all = [];

  /** @param {HTMLElement} frame */
  constructor(frame) {
    /** @type {Playback} */
    this.tour = JSON.parse(frame.dataset.play ?? "");
    this.board = new TourBoard(frame, this.tour.shape);
    this.viewBox = (this.board.svg.getAttribute("viewBox") ?? "").split(" ").map(Number);
    this.usual = frame.querySelector(".drawn text") ? ["Line", "Numbers"] : ["Line"];
    this.shown = new Set(this.usual);
    this.names = TourPage.all(this.board.svg, "title, desc").map((it) => ({ it, whole: it.textContent }));
    // Sums grow as the squares shrink, until those of two rows would touch.
    const side = 100 * (this.board.svg.getScreenCTM()?.a || 1);
    this.sumSize = Math.round(Math.max(28, Math.min(76, 1150 / side)));
    this.transport = new TourTransport(this.tour.cells.length, (step) => this.show(step));
    this.transport.go(this.tour.cells.length);
    frame.after(this.transport.element);
    frame.classList.toggle("is-tall", frame.offsetHeight > 0.8 * innerHeight);
    frame.addEventListener("click", (event) => {
      const index = this.tour.cells.indexOf(this.board.cellAt(event));
      if (index < 0 || !(event.target instanceof SVGElement)) return;
      this.transport.stopAt(index + 1);
      this.transport.slider.focus({ preventScroll: true });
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
    const { right, above, below } = shown.has("Sums") ? this.sumRoom() : { right: 0, above: 0, below: 0 };
    board.svg.setAttribute("viewBox", `${x} ${y - above} ${width + right} ${height + above + below}`);
    board.svg.classList.toggle("is-toned", shown.has("Colours"));
    const drawn = [...shown].filter((name) => name !== "Colours");
    const isUsual = drawn.length === this.usual.length && this.usual.every((name) => shown.has(name));
    board.show(isUsual && step === tour.cells.length ? null : this.marks(step));
    this.describe(step);
    if (step < tour.cells.length) this.follow(tour.cells[step - 1]);
    return board.name(tour.cells[step - 1]);
  }

  /**
   * A picture of some steps must not pass for the whole, to a screen reader or once it is saved.
   * @param {number} step
   */
  describe(step) {
    const { board, tour } = this;
    const isWhole = step === tour.cells.length;
    const [title, description] = this.names;
    const part = `The first ${step} of ${tour.cells.length} steps`;
    const ends = `From ${board.name(tour.cells[0])} to ${board.name(tour.cells[step - 1])}.`;
    title.it.textContent = isWhole ? title.whole : `${part}. ${ends}`;
    description.it.textContent = isWhole ? description.whole : `Part of this: ${title.whole}`;
    board.frame.dataset.step = isWhole ? "" : `${step}`;
  }

  /**
   * Scrolls just enough to keep the piece in sight. During play the page is left to the reader.
   * @param {number} cell
   */
  follow(cell) {
    const { frame, svg } = this.board;
    /** @type {(from: number, to: number) => number} */
    const beyond = (from, to) => {
      const { y } = DOMPoint.fromPoint(this.board.centre(cell)).matrixTransform(svg.getScreenCTM() ?? {});
      return Math.min(0, y - from - 60) + Math.max(0, y - to + 60);
    };
    const { top, bottom } = frame.getBoundingClientRect();
    this.board.follow(cell);
    frame.scrollBy(0, beyond(top, bottom));
    const floor = innerHeight - this.transport.element.offsetHeight;
    if (!this.transport.timer && bottom - top > floor) scrollBy(0, beyond(0, floor));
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

  /** The margins that sums need. Those of the columns stand on end if they would run together. */
  sumRoom() {
    const { rows = [], cols = [], diagonals = [] } = this.tour.sums ?? {};
    /** @param {number[]} sums */
    const length = (sums) => 0.68 * this.sumSize * `${Math.max(...sums)}`.length;
    const isUpright = length(cols) > 84;
    const [wide, tall] = [length([...rows, ...diagonals]), isUpright ? length(cols) : this.sumSize];
    return { isUpright, right: wide + 48, above: tall + 40, below: this.sumSize };
  }

  /** Rows on the right, columns above, and each diagonal beyond its right-hand end. */
  sums() {
    const { board, sumSize } = this;
    const { rows = [], cols = [], diagonals = [] } = this.tour.sums ?? {};
    const room = this.sumRoom();
    const right = board.cols * 100 + room.right / 2 + 6;
    const [top, bottom] = [-28 - sumSize / 2, board.rows * 100 + 24 + sumSize / 2];
    /** @type {(x: number, y: number, sum: number, colour: string) => Element} */
    const total = (x, y, sum, colour) => board.text({ x, y }, sum, colour, sumSize, 700);
    /** @type {(x: number, sum: number) => Element} */
    const ofColumn = (x, sum) => {
      if (!room.isUpright) return total(x, top, sum, "text");
      const turned = { transform: `rotate(-90 ${x} -28)`, "text-anchor": "start" };
      return TourPage.fill(total(x, -28, sum, "text"), turned, []);
    };
    return [
      ...rows.map((sum, row) => total(right, row * 100 + 50, sum, "text")),
      ...cols.map((sum, col) => ofColumn(col * 100 + 50, sum)),
      ...diagonals.map((sum, index) => total(right, index ? top : bottom, sum, "caption")),
    ];
  }
}

TourPlayer.all = TourPage.all(document, ":is(.figure, .tour) [data-play]").map((it) => new TourPlayer(it));
