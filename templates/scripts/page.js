"use strict";

/** What every other script needs. Text reaches the page only as text nodes and attributes. */
const TourPage = {
  /** The folder that holds the scripts and their data. */
  folder: new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src),

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string | number>} attributes
   * @param {(Node | string)[]} children
   */
  make(tag, attributes = {}, ...children) {
    return TourPage.fill(document.createElement(tag), attributes, children);
  },

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {(Node | string)[]} children
   * @returns {SVGElement}
   */
  draw(tag, attributes = {}, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return TourPage.fill(element, attributes, children);
  },

  /**
   * @template {Element} Made
   * @param {Made} element
   * @param {Record<string, string | number>} attributes
   * @param {(Node | string)[]} children
   */
  fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    element.append(...children);
    return element;
  },

  /**
   * The element that a template must have made.
   * @template {Element} Found
   * @param {ParentNode} root
   * @param {string} selector
   * @param {new () => Found} kind
   */
  find(root, selector, kind) {
    const found = root.querySelector(selector);
    if (found instanceof kind) return found;
    throw new Error(`the template has no ${selector}`);
  },

  /**
   * @param {ParentNode} root
   * @param {string} selector
   */
  all(root, selector) {
    return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  },

  /**
   * @param {ParentNode} root
   * @param {string} name
   * @param {() => void} act
   */
  button(root, name, act) {
    const button = TourPage.find(root, `button[name="${name}"]`, HTMLButtonElement);
    button.addEventListener("click", () => button.ariaDisabled === "true" || act());
    return button;
  },

  /**
   * Unlike `disabled`, this leaves the keyboard's focus where it is.
   * @param {HTMLElement} button
   * @param {boolean} isUseful
   */
  enable(button, isUseful) {
    button.setAttribute("aria-disabled", `${!isUseful}`);
  },

  /**
   * @param {HTMLElement} status
   * @param {string} text
   * @param {"" | "good" | "bad" | "unsure"} tone
   */
  say(status, text, tone = "") {
    status.textContent = text;
    status.dataset.tone = tone;
  },

  /**
   * @param {number} number
   * @param {string} noun
   */
  counted(number, noun) {
    return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  },

  /**
   * Text as it is compared: without case or accents, and with the signs that keyboards have.
   * @param {string} text
   */
  fold(text) {
    const bare = text.normalize("NFD").replace(/\p{M}/gu, "");
    return bare.toLowerCase().replaceAll("×", "x").replaceAll("’", "'");
  },

  /**
   * Keeps a state in the address, without a new entry in the history.
   * @param {URLSearchParams} query
   */
  remember(query) {
    const address = new URL(location.href);
    address.search = `${query}`;
    history.replaceState(null, "", address);
  },

  /**
   * Runs a file of data, which calls `receive`.
   * @param {string} name
   * @returns {Promise<unknown>}
   */
  load(name) {
    return new Promise((resolve, reject) => {
      const script = TourPage.make("script", { src: new URL(name, TourPage.folder).href });
      script.addEventListener("data", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
      for (const ending of ["load", "error"]) {
        script.addEventListener(ending, () => reject(new Error(`${name} could not be read`)));
      }
      document.head.append(script);
    });
  },

  /** @param {unknown} detail */
  receive(detail) {
    document.currentScript?.dispatchEvent(new CustomEvent("data", { detail }));
  },
};

// A link to a heading loads no new page, so the menu would stay open over it.
document.querySelector(".menu nav")?.addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest("a")?.closest("details")?.removeAttribute("open");
});
