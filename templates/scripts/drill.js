"use strict";

/**
 * @typedef {object} Loop
 * @property {Shape} shape
 * @property {string} key
 * @property {number[]} cells
 * @property {(string | null)[]} words One for each of `cells`.
 */

/** The reader learns a closed tour, and then recites it from a square chosen by chance. */
class TourDrill {
  /** How much of the board is seen, from most to least. Each has a best score of its own. */
  static SIGHTS = ["shown", "faded", "hidden"];

  /** @param {HTMLElement} root */
  constructor(root) {
    const { find, button } = TourPage;
    const frame = find(root, "[data-play]", HTMLElement);
    /** @type {Loop} */
    this.loop = JSON.parse(frame.dataset.play ?? "");
    this.root = root;
    this.board = new TourBoard(frame, this.loop.shape);
    this.words = new Map(this.loop.cells.map((cell, index) => [cell, this.loop.words[index]]));
    this.settings = find(root, "form.settings", HTMLFormElement);
    this.status = find(root, ".status", HTMLElement);
    this.input = find(root, "input[name=square]", HTMLInputElement);
    /** The loop from the given start, and how many of its squares have been named. */
    this.order = this.loop.cells;
    this.named = 1;
    /** @type {Set<number>} The steps that were not right first time. */
    this.slips = new Set();
    /** The most that has been seen since the first answer. */
    this.seen = "shown";
    this.transport = new TourTransport(this.loop.cells.length, (step) => this.teach(step));
    frame.after(this.transport.element);
    this.settings.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "mode") this.begin();
      else this.draw();
    });
    find(root, "form.recital", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = this.input.value.trim();
      this.input.value = "";
      this.hear(typed);
    });
    button(root, "tell", () => this.tell());
    button(root, "again", () => {
      this.begin();
      this.input.focus();
    });
    this.begin();
  }

  get isReciting() {
    return new FormData(this.settings).get("mode") === "recite";
  }

  get isOver() {
    return this.named === this.order.length;
  }

  /** The first release kept one score for every sight, so its key is that of the easiest. */
  get score() {
    const sight = this.seen === "shown" ? "" : ` ${this.seen}`;
    return new TourScore(`drill ${this.loop.key}${sight}`, this.order.length - 1);
  }

  /** @param {number} cell */
  called(cell) {
    const word = this.words.get(cell);
    return word ? `${this.board.name(cell)} (${word})` : this.board.name(cell);
  }

  begin() {
    const { cells } = this.loop;
    this.root.dataset.mode = this.isReciting ? "recite" : "learn";
    this.order = TourBoard.turned(cells, Math.floor(Math.random() * cells.length));
    this.named = 1;
    this.slips.clear();
    this.transport.stopAt(cells.length);
    this.draw();
    if (this.isReciting)
      TourPage.say(this.status, `Start on ${this.called(this.order[0])}. Which square is next?`);
  }

  /** @param {number} step */
  teach(step) {
    const { cells } = this.loop;
    const [here, next] = [cells[step - 1], cells[step % cells.length]];
    this.board.show(this.marks(cells.slice(0, step)));
    if (step < cells.length) this.board.follow(here);
    TourPage.say(this.status, `After ${this.called(here)} comes ${this.called(next)}.`);
    return this.board.name(here);
  }

  /** @param {number[]} cells */
  marks(cells) {
    const { board } = this;
    const hasWords = this.loop.words.some(Boolean);
    /** @param {number} cell */
    const label = (cell) => {
      const [{ x, y }, word] = [board.centre(cell), this.words.get(cell) ?? ""];
      const text = board.text({ x, y: y + 33 }, word, "text", Math.min(22, 165 / word.length), 600);
      text.classList.add("haloed");
      return text;
    };
    return [
      board.lines(TourBoard.moves(cells), "path", { width: hasWords ? 2.5 : 4 }),
      ...(cells.length === this.order.length ? [board.closing(cells)] : []),
      ...(hasWords ? [...board.beads(cells, null), ...cells.map(label)] : board.beads(cells)),
    ];
  }

  draw() {
    const { board, order, named, root } = this;
    const chosen = `${new FormData(this.settings).get("sight")}`;
    const seen = named === 1 && !this.slips.size ? [chosen] : [chosen, this.seen];
    this.seen = TourDrill.SIGHTS.find((it) => seen.includes(it)) ?? "shown";
    const { score } = this;
    const sight = this.isReciting && !this.isOver ? chosen : "shown";
    root.dataset.sight = sight;
    if (this.isReciting) {
      board.show(
        sight === "shown" ? this.marks(order.slice(0, named)) : board.bead(order[named - 1], "", "latest"),
      );
      if (sight !== "hidden") board.follow(order[named - 1]);
    }
    const [moves, best] = [order.length - 1, score.best()];
    TourPage.find(root, ".tally", HTMLElement).textContent = this.isReciting
      ? `${named} of ${order.length}`
      : "";
    const record = `Best with the board ${this.seen}: ${best} of ${moves} right first time.${score.caveat()}`;
    TourPage.find(root, ".best", HTMLElement).textContent = best ? record : "";
  }

  /**
   * The square that is meant by its name, its word or both, perhaps as a move in chess: `3. Nd7`.
   * @param {string} typed
   */
  meaning(typed) {
    const spaced = (/** @type {string} */ text) => TourPage.fold(text).replace(/\s+/g, " ");
    const bare = (/** @type {string} */ text) => (spaced(text).match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
    const moved = (/** @type {string} */ text) => bare(text).replace(/^(\d+ )?((kt|[nks])[x ]?)?/, "");
    // A looser reading is tried only when a stricter one finds nothing.
    for (const [heard, known] of [
      [spaced, spaced],
      [bare, bare],
      [moved, bare],
    ]) {
      const meant = this.order.filter((cell) => {
        const [name, word] = [this.board.name(cell), this.words.get(cell) ?? ""];
        return [name, word, `${name} ${word}`, `${word} ${name}`].map(known).includes(heard(typed));
      });
      if (heard(typed) && meant.length === 1) return meant[0];
    }
    return undefined;
  }

  /** @param {string} typed */
  hear(typed) {
    if (!typed || this.isOver) return;
    const cell = this.meaning(typed);
    // A loop may be followed either way round, and the first answer says which.
    if (this.named === 1 && cell === this.order.at(-1)) {
      this.order = [this.order[0], ...this.order.slice(1).reverse()];
    }
    const again = `What comes after ${this.called(this.order[this.named - 1])}?`;
    if (cell === undefined) {
      TourPage.say(this.status, `“${typed}” is no square of this board. ${again}`, "unsure");
    } else if (cell === this.order[this.named]) {
      this.advance("Yes:");
    } else {
      this.slips.add(this.named);
      TourPage.say(this.status, `Not ${this.board.name(cell)}. ${again}`, "bad");
    }
  }

  tell() {
    if (this.isOver) return;
    this.slips.add(this.named);
    this.advance("It is");
    this.input.focus();
  }

  /** @param {string} lead */
  advance(lead) {
    const [cell, moves] = [this.order[this.named], this.order.length - 1];
    const right = this.named - this.slips.size;
    this.named += 1;
    this.score.offer(right);
    this.draw();
    if (this.isOver)
      TourPage.say(this.status, `All the way round, with ${right} of ${moves} right first time.`, "good");
    else TourPage.say(this.status, `${lead} ${this.called(cell)}. And next?`);
  }
}

for (const root of TourPage.all(document, ".drill:has([data-play])")) new TourDrill(root);
