"use strict";

/**
 * Every tour of the gallery, in its order. Facets know a tour by its place here, and cards by its id.
 * @typedef {object} Catalogue
 * @property {number} page How many cards make a page.
 * @property {string[]} files The cards of each page.
 * @property {[string, string, string][]} tours The id of each, its title, and its other words.
 * @property {Facet[]} facets
 */

/** @typedef {{key: string, label: string, choices: {value: string, label: string, tours: number[]}[]}} Facet */

/** Filters and sorts the whole gallery, and loads cards as they are needed. */
class TourGallery {
  /** A facet with more values, or with long names for them, is a menu. */
  static MOST_CHIPS = 3;
  static MENUS = ["author", "tag", "collection", "piece", "wrap"];

  /**
   * @param {HTMLElement} root
   * @param {Catalogue} catalogue
   * @param {string} count What the page says of its own cards.
   */
  constructor(root, catalogue, count) {
    const { find } = TourPage;
    this.root = root;
    this.catalogue = catalogue;
    this.words = catalogue.tours.map((words) => TourQuery.normal(words.join(" ")));
    this.form = find(root, "form", HTMLFormElement);
    this.list = find(root, ".cards", HTMLElement);
    this.count = find(root, ".count", HTMLElement);
    this.built = { cards: [...this.list.children], count };
    /** @type {Map<number, Promise<Map<string, Element>>>} */
    this.pages = new Map();
    this.query = new URLSearchParams(location.search);
    // The reader may have begun to type while the catalogue was loading.
    for (const [key, value] of new FormData(this.form)) if (value) this.query.set(key, `${value}`);
    const board = this.query.get("board");
    if (board) this.query.set("board", TourQuery.normal(board));
    this.facets = catalogue.facets.filter(
      ({ key, choices }) =>
        this.query.get(key) || choices.some(({ tours }) => tours.length < this.words.length),
    );
    this.wanted = catalogue.page;
    this.turn = 0;
    find(root, ".facets", HTMLElement).append(...this.facets.map((facet) => this.control(facet)));
    const isFiltered = this.facets.some(({ key }) => this.query.get(key));
    find(root, "details", HTMLDetailsElement).open = isFiltered || matchMedia("(min-width: 700px)").matches;
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", () => {
      const entries = [...new FormData(this.form)].map(([key, value]) => [key, `${value}`]);
      this.filter(new URLSearchParams(entries.filter(([, value]) => value)));
    });
    this.clear = TourPage.button(root, "clear", () => {
      this.filter(new URLSearchParams());
      this.fillIn();
    });
    this.more = TourPage.button(root, "more", async () => {
      const first = this.wanted;
      this.wanted += catalogue.page;
      await this.update();
      this.list.children[first]?.querySelector("a")?.focus({ preventScroll: true });
    });
    this.fillIn();
    this.update();
  }

  /** The book's, unless its tag is one that browsers refuse. */
  static language() {
    try {
      return Intl.getCanonicalLocales(document.documentElement.lang);
    } catch {
      return "en";
    }
  }

  /**
   * @param {HTMLElement} root
   * @param {boolean} isLoading
   */
  static wait(root, isLoading) {
    root.querySelector(".cards")?.setAttribute("aria-busy", `${isLoading}`);
    if (isLoading) root.querySelector(".count")?.replaceChildren("Loading…");
  }

  /** @param {Facet} facet */
  control({ key, label, choices }) {
    const { make } = TourPage;
    const asked = this.query.get(key);
    // An old bookmark may ask for what the book no longer has.
    const isLost = asked && !choices.some(({ value }) => value === asked);
    const all = [
      { value: "", label: "Any" },
      ...choices,
      ...(isLost ? [{ value: asked, label: asked }] : []),
    ];
    if (choices.length > TourGallery.MOST_CHIPS || TourGallery.MENUS.includes(key)) {
      const menu = make("select", { name: key });
      for (const { value, label } of all) {
        menu.append(make("option", { value, dir: "auto", "data-label": label }, label));
      }
      return make("label", { class: "field" }, make("span", {}, label), menu);
    }
    const chips = all.map(({ value, label }) =>
      make(
        "label",
        { class: "chip" },
        make("input", { type: "radio", name: key, value }),
        label,
        make("small"),
      ),
    );
    return make("fieldset", {}, make("legend", {}, label), ...chips);
  }

  /** Sets the form from the query. */
  fillIn() {
    for (const field of this.form.elements) {
      if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) continue;
      const value = this.query.get(field.name) ?? "";
      if (field instanceof HTMLInputElement && field.type === "radio") field.checked = field.value === value;
      else field.value = value;
    }
  }

  /** @param {URLSearchParams} query */
  filter(query) {
    this.query = query;
    this.wanted = this.catalogue.page;
    TourPage.remember(query);
    this.update();
  }

  /** @param {Facet} [ignored] */
  matches(ignored) {
    const typed = new TourQuery(this.query.get("q") ?? "");
    const sets = this.facets
      .filter((facet) => facet !== ignored && this.query.get(facet.key))
      .map(({ key, choices }) => new Set(choices.find(({ value }) => value === this.query.get(key))?.tours));
    return [...this.words.keys()].filter(
      (tour) => sets.every((set) => set.has(tour)) && typed.isIn(this.words[tour]),
    );
  }

  /**
   * Writes beside each choice how many tours it would leave.
   * @param {Facet} facet
   */
  tally(facet) {
    const left = new Set(this.matches(facet));
    const counts = new Map(
      facet.choices.map(({ value, tours }) => [value, tours.filter((it) => left.has(it)).length]),
    );
    for (const choice of TourPage.all(this.form, `input[name=${facet.key}], [name=${facet.key}] option`)) {
      const value = choice.getAttribute("value");
      if (!value) continue;
      const count = (counts.get(value) ?? 0).toLocaleString("en");
      if (choice instanceof HTMLOptionElement) choice.text = `${choice.dataset.label} (${count})`;
      else choice.parentElement?.lastElementChild?.replaceChildren(count);
    }
  }

  /**
   * There is none if the site has been rebuilt since the catalogue was loaded, and the card has moved.
   * @param {number} tour
   */
  async card(tour) {
    const number = Math.floor(tour / this.catalogue.page);
    const page =
      this.pages.get(number) ??
      TourPage.load(this.catalogue.files[number]).then((data) => {
        const [ids, html] = /** @type {[string[], string]} */ (data);
        // This is the markup of that page's own cards, as the templates escaped it.
        const holder = TourPage.make("template");
        holder.innerHTML = html;
        return new Map([...holder.content.children].map((card, index) => [ids[index], card]));
      });
    this.pages.set(number, page);
    page.catch(() => this.pages.delete(number));
    return (await page).get(this.catalogue.tours[tour][0]);
  }

  async update() {
    const { tours } = this.catalogue;
    const keys = ["q", "sort", ...this.facets.map(({ key }) => key)];
    const isPlain = !keys.some((key) => this.query.get(key));
    const found = this.matches();
    if (this.query.get("sort") === "name") {
      const { compare } = new Intl.Collator(TourGallery.language(), { numeric: true });
      found.sort((one, other) => compare(tours[one][1], tours[other][1]));
    }
    for (const facet of this.facets) this.tally(facet);
    const turn = ++this.turn;
    const wanted = isPlain ? this.built.cards : found.slice(0, this.wanted).map((tour) => this.card(tour));
    TourGallery.wait(this.root, true);
    const loaded = await Promise.all(wanted).catch(() => null);
    // A later change may have overtaken this one while its cards were loading.
    if (turn !== this.turn) return;
    TourGallery.wait(this.root, false);
    const cards = loaded?.flatMap((card) => card ?? []) ?? [];
    const isWhole = cards.length === wanted.length;
    this.list.replaceChildren(...(isWhole ? cards : []));
    const share = `${found.length.toLocaleString("en")} of ${TourPage.counted(tours.length, "tour")}`;
    const news = isPlain ? this.built.count : found.length ? share : "No tour matches";
    const fault = loaded ? "The gallery has changed." : "The pictures could not be loaded.";
    const reload = TourPage.make("button", { type: "button" }, "Reload");
    reload.addEventListener("click", () => location.reload());
    this.count.replaceChildren(...(isWhole ? [news] : [fault, reload]));
    this.root.classList.toggle("is-filtered", !isPlain);
    this.clear.hidden = isPlain;
    this.more.hidden = isPlain || !isWhole || found.length <= this.wanted;
  }
}

for (const root of TourPage.all(document, ".gallery")) {
  const count = root.querySelector(".count")?.textContent ?? "";
  // The page's own cards are right, unless its address asks for others.
  TourGallery.wait(root, location.search !== "");
  TourPage.load("catalogue.js").then(
    (catalogue) => new TourGallery(root, /** @type {Catalogue} */ (catalogue), count),
    () => {
      TourGallery.wait(root, false);
      root.querySelector(".count")?.replaceChildren(count);
      root.querySelector("form")?.replaceChildren("The filters could not be loaded.");
    },
  );
}
