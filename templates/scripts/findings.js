"use strict";

/** @typedef {[digest: number, title: string, link: string, scope: Scope, moves: string]} GalleryTour */

/** The engine's replies as parts of the workbench. */
const TourFindings = {
  /** @type {Promise<GalleryTour[]> | undefined} */
  gallery: undefined,

  /**
   * Text in which backticks enclose code.
   * @param {string} text
   */
  prose(text) {
    return text.split("`").map((part, index) => (index % 2 ? TourPage.make("code", {}, part) : part));
  },

  /**
   * @param {string} label
   * @param {(Node | string)[][]} lines
   */
  fact(label, ...lines) {
    const values = lines.map((line) => TourPage.make("dd", {}, ...line));
    return TourPage.make("dl", {}, TourPage.make("dt", {}, label), ...values);
  },

  /** @param {Mark} mark */
  faults({ verdict, faults }) {
    const MOST = 8;
    const { prose, fact } = TourFindings;
    const lines = faults.slice(0, MOST).map((it) => prose(TourEngine.sentences(it.message, it.hint)));
    if (faults.length > MOST) lines.push([`And ${(faults.length - MOST).toLocaleString("en")} more.`]);
    const list = fact(verdict === "unreadable" ? "Why" : faults.length > 1 ? "Faults" : "Fault", ...lines);
    list.className = verdict;
    return list;
  },

  /** @param {Impossible} reply */
  argument({ title, steps, conclusion }) {
    const { make } = TourPage;
    const widest = Math.max(...steps.map((step) => step.width));
    const items = steps.map(({ caption, svg, width }, index) => {
      const sketch = make("div", { class: "sketch", style: `--width: ${width}` });
      sketch.innerHTML = svg;
      const number = steps.length > 1 ? [make("span", { class: "number" }, `${index + 1}`)] : [];
      return make("li", {}, sketch, make("p", {}, ...number, make("span", {}, caption)));
    });
    const abreast = steps.length > 1 && widest <= 400 ? 2 : 1;
    const style = `--widest: ${widest}; --abreast: ${abreast}`;
    return make(
      "div",
      { class: "argument" },
      make("p", { class: "heading" }, make("b", {}, title)),
      ...(steps.length > 0 ? [make("ol", { class: "steps", style }, ...items)] : []),
      make("p", { class: "conclusion" }, conclusion),
    );
  },

  /** @param {Counted} reply */
  counts({ counts }) {
    return counts.map(({ count, counting, sameness }) => [
      TourPage.make("b", {}, count),
      ` ${counting} `,
      TourPage.make("small", {}, `Two are the same ${sameness}.`),
    ]);
  },

  /**
   * Which of the gallery's tours this one repeats.
   * @param {TourEngine} engine
   * @param {Moves} tour
   * @param {number} digest
   * @returns {Promise<(Node | string)[][]>}
   */
  async lookUp(engine, tour, digest) {
    const MOST = 5;
    TourFindings.gallery ??= /** @type {Promise<GalleryTour[]>} */ (TourPage.load("tours.js"));
    const all = await TourFindings.gallery.catch(() => {
      TourFindings.gallery = undefined;
    });
    if (!all) return [["Its tours could not be loaded."]];
    if (all.length === 0) return [["It has no tours to compare."]];
    const near = all.filter((it) => it[0] === digest);
    const others = near.map(([, , , scope, moves]) => ({ scope, moves }));
    const reply = await engine.identify(tour, others);
    if ("reason" in reply) return [[`Undecided. ${reply.reason}`]];
    const lines = near.flatMap(([, title, href], index) =>
      reply.how[index]
        ? [["It is ", TourPage.make("a", { href, dir: "auto" }, title), `, ${reply.how[index]}.`]]
        : [],
    );
    if (lines.length > MOST) return [...lines.slice(0, MOST), [`And ${lines.length - MOST} more.`]];
    const compared = `It was compared with ${TourPage.counted(all.length, "tour")}`;
    return lines.length > 0 ? lines : [[`It is new here. ${compared}, turned, reversed and renumbered.`]];
  },
};
