"use strict";

/** A closer view of a large board, with coordinates that stay in sight and keep their size. */
class TourZoom {
  static FEWEST_FILES = 14;
  /** In pixels: the side of a square that needs no closer view, and the room for a rank or a letter. */
  static CLOSEST = 40;
  static RANK = 15;
  static LETTER = 9;

  /** @param {TourPlayer} player */
  constructor({ board, transport }) {
    const { make } = TourPage;
    this.board = board;
    this.factor = 1;
    this.files = make("div", { class: "ruler files", "aria-hidden": "true" });
    this.ranks = make("div", { class: "ruler ranks", "aria-hidden": "true" });
    board.frame.classList.remove("strip");
    board.frame.classList.add("ruled");
    board.frame.append(this.ranks, this.files);
    TourPage.fill(board.frame, { tabindex: 0, role: "group", "aria-label": "The board" }, []);
    this.wider = transport.button("Zoom out", () => this.scale(1 / 2));
    this.closer = transport.button("Zoom in", () => this.scale(2));
    transport.element.append(this.wider, this.closer);
    for (const element of [board.frame, transport.element]) {
      element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
        const by = { "+": 2, "=": 2, "-": 1 / 2 }[key];
        if (by && !ctrlKey && !metaKey) this.scale(by);
      });
    }
    new ResizeObserver(() => this.rule()).observe(board.svg);
    // An overlay may change the picture's margins.
    board.frame.closest(".tour")?.addEventListener("change", () => this.rule());
  }

  /** The side of a square, in pixels. */
  side() {
    return 100 * (this.board.svg.getScreenCTM()?.a ?? 1);
  }

  /**
   * What was in the middle stays there.
   * @param {number} by
   */
  scale(by) {
    if (by > 1 ? this.side() >= TourZoom.CLOSEST : this.factor === 1) return;
    const { frame, svg } = this.board;
    const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    frame.style.setProperty("--closer", `${svg.getBoundingClientRect().width * by}px`);
    if (this.factor === 1) frame.style.setProperty("--fitted", `${frame.offsetHeight}px`);
    this.factor *= by;
    frame.classList.toggle("is-closer", this.factor > 1);
    this.rule();
    frame.scrollLeft = across * frame.scrollWidth - frame.clientWidth / 2;
    frame.scrollTop = down * frame.scrollHeight - frame.clientHeight / 2;
  }

  /** Names as many files and ranks as there is room for. */
  rule() {
    const { svg, shape } = this.board;
    const [side, box] = [this.side(), svg.viewBox.baseVal];
    /** @param {number} room */
    const stride = (room) => [1, 2, 5, 10, 20, 50].find((it) => it * side >= room) ?? 100;
    /** @type {(name: string | number, edge: string, place: number, origin: number) => Element} */
    const label = (name, edge, place, origin) => {
      const span = TourPage.make("span", {}, `${name}`);
      span.style.setProperty(edge, `${(place + 0.5 - origin / 100) * side}px`);
      return span;
    };
    const files = stride(TourZoom.LETTER * ((shape.files.at(-1)?.length ?? 1) + 0.5));
    const ranks = stride(TourZoom.RANK);
    this.files.replaceChildren(
      ...shape.files.flatMap((name, col) => (col % files ? [] : label(name, "left", col, box.x))),
    );
    this.ranks.replaceChildren(
      ...shape.ranks.flatMap((rank, row) => (rank % ranks ? [] : label(rank, "top", row, box.y))),
    );
    TourPage.enable(this.wider, this.factor > 1);
    TourPage.enable(this.closer, side < TourZoom.CLOSEST);
  }
}

for (const player of TourPlayer.all) {
  const { frame, cols, rows } = player.board;
  // A narrow strip scrolls as it is.
  const isLarge = (frame.matches(".strip") ? rows : cols) >= TourZoom.FEWEST_FILES;
  if (isLarge && frame.closest(".tour")) new TourZoom(player);
}
