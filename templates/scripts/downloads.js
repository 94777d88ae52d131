"use strict";

// Saves a tour's picture as it is shown, or its text. The files are made here, not built.
for (const tour of TourPage.all(document, ".tour:has(.downloads)")) {
  const status = TourPage.find(tour, ".downloads .status", HTMLElement);

  /**
   * @param {string} ending
   * @param {Blob} blob
   */
  const save = (ending, blob) => TourFiles.save(`${tour.dataset.id}${ending}`, blob);

  /** What sets a picture of some steps apart from the whole tour's. */
  const suffix = () => {
    const { step } = TourPage.find(tour, ".board", HTMLElement).dataset;
    return step ? `.step-${step}` : "";
  };

  /** The page's style sheet is not saved, so each element takes its colours with it. */
  const standAlone = () => {
    const shown = TourPage.find(tour, ".board svg", SVGSVGElement);
    const copy = /** @type {SVGSVGElement} */ (shown.cloneNode(true));
    const copies = copy.querySelectorAll("[class]");
    for (const [index, element] of shown.querySelectorAll("[class]").entries()) {
      const { display, fill, stroke } = getComputedStyle(element);
      TourPage.fill(copies[index], { fill, stroke }, []).removeAttribute("class");
      if (display === "none") copies[index].remove();
    }
    const box = shown.viewBox.baseVal;
    const scale = Number(shown.getAttribute("width")) / box.width;
    const margin = 10 / scale;
    const area = {
      x: box.x - margin,
      y: box.y - margin,
      width: box.width + 2 * margin,
      height: box.height + 2 * margin,
    };
    const fill = getComputedStyle(shown).getPropertyValue("--tb-paper");
    copy.querySelector("desc")?.after(TourPage.draw("rect", { ...area, fill }));
    const size = { width: Math.round(area.width * scale), height: Math.round(area.height * scale) };
    TourPage.fill(copy, { ...size, viewBox: Object.values(area).join(" ") }, []).removeAttribute("class");
    return new XMLSerializer().serializeToString(copy);
  };

  const png = async () => save(`${suffix()}.png`, await TourFiles.png(standAlone()));

  TourPage.button(tour, "svg", () =>
    save(`${suffix()}.svg`, new Blob([standAlone()], { type: "image/svg+xml" })),
  );
  TourPage.button(tour, "png", () => {
    png().catch(() => TourPage.say(status, "This browser could not make a PNG. Try the SVG.", "bad"));
  });
  const heading = tour.dataset.boardLine ? `${tour.dataset.boardLine}\n` : "";
  for (const name of ["grid", "moves"]) {
    const text = tour.querySelector(`.${name}`)?.textContent?.trimEnd();
    const file = new Blob([`${heading}${text}\n`], { type: "text/plain" });
    if (text) TourPage.button(tour, name, () => save(`.${name}.txt`, file));
  }
}
