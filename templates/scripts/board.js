"use strict";

/**
 * A board. Its cells are numbered from 0 in reading order, holes included.
 * @typedef {object} Shape
 * @property {string[]} files
 * @property {number[]} ranks
 * @property {number[]} holes
 * @property {number[][]} moves Where each cell leads.
 * @property {[number, number, number, number][]} seams A move over an edge: from, to, right, down.
 */

/** @typedef {[number, number]} Move */

/** Draws on a picture, in place of the marks that it was built with. A cell is 100 units wide. */
class TourBoard {
  /**
   * @param {HTMLElement} frame
   * @param {Shape} shape
   */
  constructor(frame, shape) {
    this.frame = frame;
    this.shape = shape;
    this.cols = shape.files.length;
    this.rows = shape.ranks.length;
    this.size = this.cols * this.rows - shape.holes.length;
    this.svg = TourPage.find(frame, "svg", SVGSVGElement);
    this.layer = this.svg.appendChild(TourPage.draw("g", { class: "live" }));
    this.seams = new Map(shape.seams.map(([from, to, ...leap]) => [`${from} ${to}`, leap]));
    /** One pixel of the picture at its natural size, in units. */
    this.pixel = this.svg.viewBox.baseVal.width / Number(this.svg.getAttribute("width"));
  }

  /**
   * Shows another picture of the same board, which may need wider margins.
   * @param {string} markup The engine's, in which all text is escaped.
   * @param {Element[]} marks
   */
  showPicture(markup, marks) {
    const parsed = new DOMParser().parseFromString(markup, "text/html");
    const picture = TourPage.find(parsed, "svg", SVGSVGElement);
    picture.querySelector(".drawn")?.removeAttribute("class");
    this.show([...picture.querySelectorAll(":scope > :not(title, desc)"), ...marks]);
    this.frame.classList.add("is-replaced");
    this.usualExtent = TourBoard.extent(this.svg);
    TourPage.fill(this.svg, TourBoard.extent(picture), []);
  }

  /** @param {SVGSVGElement} svg */
  static extent(svg) {
    return Object.fromEntries(
      ["viewBox", "width", "height"].map((name) => [name, `${svg.getAttribute(name)}`]),
    );
  }

  /** @param {Element[] | null} marks Nothing brings back the built picture. */
  show(marks) {
    if (this.usualExtent) TourPage.fill(this.svg, this.usualExtent, []);
    this.frame.classList.remove("is-replaced");
    this.frame.classList.toggle("is-live", marks !== null);
    this.layer.replaceChildren(...(marks ?? []));
  }

  /** Every cell that is no hole. */
  cells() {
    const holes = new Set(this.shape.holes);
    return [...Array(this.cols * this.rows).keys()].filter((cell) => !holes.has(cell));
  }

  /** @param {number} cell */
  name(cell) {
    return `${this.shape.files[cell % this.cols]}${this.shape.ranks[Math.floor(cell / this.cols)]}`;
  }

  /** @param {number} cell */
  centre(cell) {
    return { x: (cell % this.cols) * 100 + 50, y: Math.floor(cell / this.cols) * 100 + 50 };
  }

  /**
   * The cell under a pointer, or -1.
   * @param {MouseEvent} event
   */
  cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const [col, row] = [Math.floor(x / 100), Math.floor(y / 100)];
    return col >= 0 && col < this.cols && row >= 0 && row < this.rows ? row * this.cols + col : -1;
  }

  /**
   * A long board scrolls on a phone. This keeps a cell in sight, with two more on each side.
   * @param {number} cell
   */
  follow(cell) {
    const [view, { x }] = [this.frame.getBoundingClientRect(), this.centre(cell)];
    const onScreen = (/** @type {number} */ x) =>
      new DOMPoint(x, 0).matrixTransform(this.svg.getScreenCTM() ?? undefined).x;
    const left = Math.min(0, onScreen(x - 260) - view.left) || Math.max(0, onScreen(x + 260) - view.right);
    this.frame.scrollBy({ left });
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  isMove(from, to) {
    return this.shape.moves[from].includes(to);
  }

  /**
   * A move over a joined edge runs off one side, and comes back on the other.
   * @param {Move} move
   */
  outline([from, to]) {
    const [start, end] = [this.centre(from), this.centre(to)];
    const leap = this.seams.get(`${from} ${to}`);
    if (!leap) return `M${start.x} ${start.y}L${end.x} ${end.y}`;
    /** @type {(at: {x: number, y: number}, right: number, down: number) => string} */
    const strand = ({ x, y }, right, down) => {
      const across = (right > 0 ? this.cols * 100 - x : x) + 24;
      const along = (down > 0 ? this.rows * 100 - y : y) + 24;
      const reach = Math.min(100, across / Math.abs(right), along / Math.abs(down));
      return `M${x} ${y}l${right * reach} ${down * reach}`;
    };
    return strand(start, leap[0], leap[1]) + strand(end, -leap[0], -leap[1]);
  }

  /**
   * @param {Move[]} moves
   * @param {string} colour A role in the pictures' palette.
   * @param {{width?: number, isDashed?: boolean}} pen
   */
  lines(moves, colour, { width = 4, isDashed = false } = {}) {
    return TourPage.draw("path", {
      class: `s-${colour}`,
      d: moves.map((move) => this.outline(move)).join(""),
      "stroke-width": Math.min(12, Math.max(width, 1.1 * this.pixel)),
      ...(isDashed && { "stroke-dasharray": "15 10.5", "stroke-linecap": "butt" }),
    });
  }

  /**
   * @param {{x: number, y: number}} centre
   * @param {string | number} words
   * @param {string} colour
   */
  text({ x, y }, words, colour, size = 30, weight = 500) {
    const font = { "font-size": size, "font-weight": weight };
    return TourPage.draw("text", { class: `f-${colour}`, x, y: y + 0.36 * size, ...font }, `${words}`);
  }

  /**
   * @param {number} cell
   * @param {number} radius
   * @param {string} paint Classes of the palette.
   */
  disc(cell, radius, paint, rim = 0) {
    const { x, y } = this.centre(cell);
    const r = radius - rim / 2;
    return TourPage.draw("circle", { class: paint, cx: x, cy: y, r, "stroke-width": rim });
  }

  /**
   * @param {number} cell
   * @param {string} colour
   */
  tint(cell, colour) {
    const { x, y } = this.centre(cell);
    return TourPage.draw("rect", {
      class: `f-${colour}`,
      x: x - 46,
      y: y - 46,
      width: 92,
      height: 92,
      rx: 8,
    });
  }

  /**
   * A step. The first is a disc, and the latest a ring.
   * @param {number} cell
   * @param {number | ""} number
   * @param {"first" | "latest" | "plain" | "given"} kind
   */
  bead(cell, number, kind) {
    /** @type {Record<typeof kind, [string, number, string]>} */
    const kinds = {
      first: ["f-alert", 0, "paper"],
      latest: ["f-paper s-alert", 5.5, "alert"],
      plain: ["f-paper s-path", 2, "text"],
      given: ["f-text", 0, "paper"],
    };
    const [paint, rim, ink] = kinds[kind];
    if (number === "") {
      return [this.disc(cell, Math.max(16, 4.5 * this.pixel), paint, rim && Math.max(rim, 1.6 * this.pixel))];
    }
    const size = Math.min(30, 76 / `${number}`.length);
    return [
      this.disc(cell, kind === "plain" ? 28 : 33, paint, rim),
      this.text(this.centre(cell), number, ink, size, kind === "plain" ? 500 : 700),
    ];
  }

  /**
   * The beads of a path. Without numbers, only its ends have them.
   * @param {number[]} cells
   * @param {((index: number) => number) | null} number
   */
  beads(cells, number = (index) => index + 1) {
    return cells.flatMap((cell, index) => {
      const kind = index === 0 ? "first" : index === cells.length - 1 ? "latest" : "plain";
      return number || kind !== "plain" ? this.bead(cell, number?.(index) ?? "", kind) : [];
    });
  }

  /**
   * The move that closes a loop.
   * @param {number[]} cells
   */
  closing(cells) {
    return this.lines([[cells[cells.length - 1], cells[0]]], "alert", { isDashed: true });
  }

  /**
   * @param {number[]} cells
   * @returns {Move[]}
   */
  static moves(cells) {
    return cells.slice(1).map((to, index) => [cells[index], to]);
  }

  /**
   * A loop, from another of its cells.
   * @param {number[]} cells
   * @param {number} index
   */
  static turned(cells, index) {
    return [...cells.slice(index), ...cells.slice(0, index)];
  }
}
