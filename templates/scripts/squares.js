"use strict";

/** A button over each square of a board. The board is one stop for the Tab key. */
class TourSquares {
  /**
   * @param {TourBoard} board
   * @param {(cell: number) => void} choose
   * @param {() => void} undo
   * @param {(cell: number) => void} [erase]
   */
  constructor(board, choose, undo, erase) {
    this.board = board;
    this.undo = undo;
    this.erase = erase;
    this.typed = "";
    /** @type {Map<number, HTMLButtonElement>} */
    this.buttons = new Map();
    this.grid = TourPage.make("div", { class: "squares", role: "group", "aria-label": "Squares" });
    this.fit();
    for (const cell of board.cells()) {
      const button = TourPage.make("button", {
        type: "button",
        tabindex: -1,
        "data-square": board.name(cell),
      });
      button.style.gridArea = `${Math.floor(cell / board.cols) + 1} / ${(cell % board.cols) + 1}`;
      button.addEventListener("click", () => {
        this.typed = "";
        this.enterAt(cell);
        choose(cell);
      });
      button.addEventListener("keydown", (event) => this.press(cell, event));
      this.buttons.set(cell, this.grid.appendChild(button));
    }
    this.enterAt(board.cells()[0]);
    board.svg.after(this.grid);
  }

  /** Lays the buttons over the board, wherever that lies in its picture. */
  fit() {
    const { svg, cols, rows } = this.board;
    const box = svg.viewBox.baseVal;
    Object.assign(this.grid.style, {
      left: `${(-100 * box.x) / box.width}%`,
      top: `${(-100 * box.y) / box.height}%`,
      width: `${(10_000 * cols) / box.width}%`,
      height: `${(10_000 * rows) / box.height}%`,
      grid: `repeat(${rows}, 1fr) / repeat(${cols}, 1fr)`,
    });
  }

  /** @param {number} cell */
  enterAt(cell) {
    for (const [other, button] of this.buttons) button.tabIndex = other === cell ? 0 : -1;
  }

  /** @param {(cell: number) => string} state What a screen reader says after a square's name. */
  describe(state) {
    for (const [cell, button] of this.buttons) {
      button.setAttribute("aria-label", [this.board.name(cell), state(cell)].filter(Boolean).join(", "));
    }
  }

  /**
   * @param {number} cell
   * @param {KeyboardEvent} event
   */
  press(cell, event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const heading = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    let target;
    if (event.key === "Backspace") this.undo();
    else if (event.key === "Delete") this.erase?.(cell);
    else if (heading) target = this.beyond(cell, heading);
    else if (/^[a-z0-9]$/i.test(event.key)) target = this.named(event.key.toLowerCase());
    else return;
    event.preventDefault();
    if (target === undefined) return;
    this.enterAt(target);
    this.buttons.get(target)?.focus();
  }

  /**
   * The next square in a direction, past any holes.
   * @param {number} cell
   * @param {number[]} heading
   */
  beyond(cell, [right, down]) {
    const { cols, rows } = this.board;
    let [col, row] = [(cell % cols) + right, Math.floor(cell / cols) + down];
    for (; col >= 0 && col < cols && row >= 0 && row < rows; col += right, row += down) {
      if (this.buttons.has(row * cols + col)) return row * cols + col;
    }
    return undefined;
  }

  /**
   * The square with the longest name that the latest keys spell.
   * @param {string} key
   */
  named(key) {
    this.typed = (this.typed + key).slice(-8);
    const name = (/** @type {number} */ cell) => this.board.name(cell);
    const spelt = [...this.buttons.keys()].filter((cell) => this.typed.endsWith(name(cell)));
    return spelt.sort((one, other) => name(other).length - name(one).length).at(0);
  }
}
