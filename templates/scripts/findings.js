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
    /** @type {(hint: string | null) => string | null} */
    const local = (hint) => (hint?.includes("--coords") ? "say which under “A pair of numbers is”" : hint);
    const lines = faults.slice(0, MOST).map((it) => prose(TourEngine.sentences(it.message, local(it.hint))));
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
    const abreast = steps.length > 1 && widest <= 560 ? 2 : 1;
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
   * A sentence on which of the gallery's tours this one repeats.
   * @param {TourEngine} engine
   * @param {Moves} tour
   * @param {number} digest
   * @returns {Promise<(Node | string)[]>}
   */
  async lookUp(engine, tour, digest) {
    const MOST = 3;
    TourFindings.gallery ??= /** @type {Promise<GalleryTour[]>} */ (TourPage.load("tours.js"));
    const all = await TourFindings.gallery.catch(() => {
      TourFindings.gallery = undefined;
    });
    if (all?.length === 0) return [];
    const near = all?.filter((it) => it[0] === digest) ?? [];
    const others = near.map(([, , , scope, moves]) => ({ scope, moves }));
    const reply = near.length > 0 ? await engine.identify(tour, others) : { how: [] };
    if (!all || "reason" in reply) return ["It could not be compared with the gallery."];
    const matches = near.flatMap(([, title, href], index) => {
      const [link, how] = [TourPage.make("a", { href, dir: "auto" }, title), reply.how[index]];
      return how ? [["; ", link, `, ${how}`]] : [];
    });
    if (matches.length === 0) return ["The gallery does not have it, however it is turned or reversed."];
    const more = matches.length > MOST ? `; and ${matches.length - MOST} more.` : ".";
    return ["The gallery has it: ", ...matches.slice(0, MOST).flat().slice(1), more];
  },
};
