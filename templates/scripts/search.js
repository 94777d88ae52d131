"use strict";

/**
 * A section, an item or a tour. Its link is from the root of the site.
 * @typedef {{title: string, place: string, link: string, text: string, is_minor?: boolean}} Hit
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
      title: TourQuery.normal(hit.title),
      text: TourQuery.normal(`${hit.text} ${hit.place}`),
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
    const query = new TourQuery(this.input.value);
    const { terms } = query;
    const scored = this.hits.flatMap(({ hit, title, text }) => {
      const weights = terms.map(
        (term) => 10 * Number(title.search(term) >= 0) + Math.min(5, text.match(term)?.length ?? 0),
      );
      const isFound = terms.length > 0 && weights.every(Boolean);
      return isFound
        ? [{ hit, weight: weights.reduce((sum, weight) => sum + weight, -title.length / 10) }]
        : [];
    });
    scored.sort(
      (one, other) => Number(!!one.hit.is_minor) - Number(!!other.hit.is_minor) || other.weight - one.weight,
    );
    const best = scored.slice(0, TourSearch.MOST_SHOWN);
    this.list.replaceChildren(...best.map(({ hit }) => this.entry(hit, query)));
    const cut = best.length < scored.length ? `. These are the first ${best.length}` : "";
    const news = scored.length
      ? `${TourPage.counted(scored.length, "result")}${cut}.`
      : "Nothing has all those words.";
    this.status.textContent = terms.length ? news : "";
  }

  /**
   * @param {Hit} hit
   * @param {TourQuery} query
   */
  entry({ title, place, link, text }, query) {
    const { make } = TourPage;
    const href = new URL(`../${link}`, TourPage.folder).href;
    const words = text.split(" ");
    const first = words.findIndex((word) => query.marks(word));
    const rest = words.slice(Math.max(0, first - 8)).join(" ");
    const end = rest.indexOf(" ", TourSearch.EXCERPT);
    const excerpt = `${first > 8 ? "… " : ""}${end < 0 ? rest : `${rest.slice(0, end)} …`}`;
    return make(
      "li",
      {},
      make("span", { class: "label" }, place),
      make("a", { href }, ...this.marked(title, query)),
      make("p", {}, ...this.marked(excerpt, query)),
    );
  }

  /**
   * @param {string} text
   * @param {TourQuery} query
   */
  marked(text, query) {
    return text
      .split(/((?:[\s;:?()“”]|[,.](?!\d))+)/)
      .map((word) => (query.marks(word) ? TourPage.make("mark", {}, word) : word));
  }
}

for (const root of TourPage.all(document, ".search")) {
  TourPage.load("words.js").then(
    (hits) => new TourSearch(root, /** @type {Hit[]} */ (hits)),
    () => root.querySelector(".status")?.replaceChildren("The index could not be loaded."),
  );
}
