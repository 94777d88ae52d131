"use strict";

/**
 * A section, an item or a tour. Its link is from the root of the site.
 * @typedef {{title: string, place: string, link: string, text: string}} Hit
 */

/** Finds what has every word that was typed, and puts first what has them in a short title. */
class TourSearch {
  static MOST_SHOWN = 50;
  static EXCERPT = 220;

  /**
   * @param {HTMLElement} root
   * @param {Hit[]} hits
   */
  constructor(root, hits) {
    this.hits = hits.map((hit) => ({
      hit,
      title: TourPage.fold(hit.title),
      text: TourPage.fold(`${hit.text} ${hit.place}`),
    }));
    this.input = TourPage.find(root, "input", HTMLInputElement);
    this.status = TourPage.find(root, ".status", HTMLElement);
    this.list = TourPage.find(root, ".hits", HTMLElement);
    this.input.value ||= new URLSearchParams(location.search).get("q") ?? "";
    this.input.form?.addEventListener("submit", (event) => event.preventDefault());
    this.input.addEventListener("input", () => {
      TourPage.remember(new URLSearchParams(this.input.value ? { q: this.input.value } : {}));
      this.update();
    });
    this.update();
  }

  update() {
    const terms = TourPage.fold(this.input.value).split(/\s+/).filter(Boolean);
    const scored = this.hits.flatMap(({ hit, title, text }) => {
      const weights = terms.map(
        (term) => 10 * Number(title.includes(term)) + Math.min(5, text.split(term).length - 1),
      );
      const isFound = terms.length > 0 && weights.every(Boolean);
      return isFound
        ? [{ hit, weight: weights.reduce((sum, weight) => sum + weight, -title.length / 10) }]
        : [];
    });
    const best = scored.sort((one, other) => other.weight - one.weight).slice(0, TourSearch.MOST_SHOWN);
    this.list.replaceChildren(...best.map(({ hit }) => this.entry(hit, terms)));
    const cut = best.length < scored.length ? `. These are the first ${best.length}` : "";
    const news = scored.length
      ? `${TourPage.counted(scored.length, "result")}${cut}.`
      : "Nothing has all those words.";
    this.status.textContent = terms.length ? news : "";
  }

  /**
   * @param {Hit} hit
   * @param {string[]} terms
   */
  entry({ title, place, link, text }, terms) {
    const { make } = TourPage;
    const href = new URL(`../${link}`, TourPage.folder).href;
    const words = text.split(" ");
    const first = words.findIndex((word) => terms.some((term) => TourPage.fold(word).includes(term)));
    const rest = words.slice(Math.max(0, first - 8)).join(" ");
    const end = rest.indexOf(" ", TourSearch.EXCERPT);
    const excerpt = `${first > 8 ? "… " : ""}${end < 0 ? rest : `${rest.slice(0, end)} …`}`;
    return make(
      "li",
      {},
      make("span", { class: "label" }, place),
      make("a", { href }, ...this.marked(title, terms)),
      make("p", {}, ...this.marked(excerpt, terms)),
    );
  }

  /**
   * @param {string} text
   * @param {string[]} terms
   */
  marked(text, terms) {
    const isWanted = (/** @type {string} */ word) => terms.some((term) => TourPage.fold(word).includes(term));
    return text
      .split(/([\s,.;:?]+)/)
      .map((word) => (isWanted(word) ? TourPage.make("mark", {}, word) : word));
  }
}

for (const root of TourPage.all(document, ".search")) {
  TourPage.load("words.js").then(
    (hits) => new TourSearch(root, /** @type {Hit[]} */ (hits)),
    () => root.querySelector(".status")?.replaceChildren("The index could not be loaded."),
  );
}
