"use strict";

/** Shows the engine's picture of a board of any size, on which a pointer or the keys choose squares. */
class TourStage {
  /** @type {Picture | null} */
  picture = null;
  isOpen = false;
  cursor = { col: 0, rank: 1 };
  ring = TourPage.draw("rect", { class: "cursor", width: 94, height: 94, rx: 10 });

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} voice It tells a screen reader where the cursor is.
   * @param {(square: string) => void} choose
   * @param {() => void} undo
   */
  constructor(frame, voice, choose, undo) {
    this.frame = frame;
    frame.addEventListener("pointermove", (event) => {
      frame.classList.toggle("is-pointed", event.pointerType === "mouse" && this.point(event));
    });
    frame.addEventListener("pointerleave", () => frame.classList.remove("is-pointed"));
    frame.addEventListener("click", (event) => this.point(event) && choose(this.square()));
    frame.addEventListener("keydown", (event) => {
      if (!this.isOpen || event.altKey || event.ctrlKey || event.metaKey) return;
      const heading = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
        event.key
      ];
      if (heading) this.moveTo(this.cursor.col + heading[0], this.cursor.rank + heading[1]);
      else if (event.key === "Enter" || event.key === " ") choose(this.square());
      else if (event.key === "Backspace") undo();
      else return;
      event.preventDefault();
      this.ring.scrollIntoView({ block: "nearest", inline: "nearest" });
      voice.textContent = this.square();
    });
  }

  /**
   * @param {Picture | null} picture
   * @param {boolean} isOpen Whether squares may be chosen.
   * @param {string[]} dotted Squares to offer.
   */
  show(picture, isOpen, dotted = []) {
    this.picture = picture;
    this.isOpen = isOpen && picture !== null;
    const { frame } = this;
    // To read or set this lays the page out at once, so that is done only for a board that scrolls.
    const scrollLeft = frame.dataset.shape === "strip" ? frame.scrollLeft : 0;
    // The engine escapes all text in its pictures.
    frame.innerHTML = picture?.svg ?? "";
    frame.style.setProperty("--width", `${picture?.width ?? 0}`);
    const [cols, rows] = [picture?.files.length ?? 0, picture?.rows ?? 0];
    // To fit the screen, a long strip would shrink until nothing could be seen or chosen.
    frame.dataset.shape = cols > 3 * rows && rows <= 16 ? "strip" : rows > 12 ? "tall" : "";
    frame.role = this.isOpen ? "application" : "group";
    frame.tabIndex = this.isOpen || frame.dataset.shape === "strip" ? 0 : -1;
    if (scrollLeft) frame.scrollLeft = scrollLeft;
    if (!picture || !isOpen) return;
    const dots = dotted.map((name) => {
      const [file, rank] = name.split(/(\d+)/);
      const [cx, cy] = [picture.files.indexOf(file) * 100 + 50, (picture.rows - Number(rank)) * 100 + 50];
      return TourPage.draw("circle", { class: "offer", cx, cy, r: 13 });
    });
    frame.firstElementChild?.append(...dots, this.ring);
    this.moveTo(this.cursor.col, this.cursor.rank);
  }

  square() {
    return `${this.picture?.files[this.cursor.col]}${this.cursor.rank}`;
  }

  /**
   * Goes as near to a square as the board allows, and says whether it got there.
   * @param {number} col
   * @param {number} rank
   */
  moveTo(col, rank) {
    const { files = [], rows = 0 } = this.picture ?? {};
    const cursor = {
      col: Math.max(0, Math.min(col, files.length - 1)),
      rank: Math.max(1, Math.min(rank, rows)),
    };
    this.cursor = cursor;
    TourPage.fill(this.ring, { x: cursor.col * 100 + 3, y: (rows - cursor.rank) * 100 + 3 }, []);
    return cursor.col === col && cursor.rank === rank;
  }

  /** @param {MouseEvent} event */
  point({ clientX, clientY }) {
    const matrix = this.frame.querySelector("svg")?.getScreenCTM()?.inverse();
    if (!this.isOpen || !this.picture || !matrix) return false;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return this.moveTo(Math.floor(x / 100), this.picture.rows - Math.floor(y / 100));
  }
}
