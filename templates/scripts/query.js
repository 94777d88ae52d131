"use strict";

/** What a reader has typed into a search box: words, numbers, sizes, and phrases in quotes. */
class TourQuery {
  /** Nobody types all of a long number, so this many digits find any number that starts with them. */
  static ENOUGH_DIGITS = 5;

  /** @param {string} typed */
  constructor(typed) {
    const isSpacedNumber = /^\s*\d{1,3}(\s\d{3}){2,}\s*$/.test(typed);
    const text = TourQuery.normal(isSpacedNumber ? typed.replace(/\s/g, "") : typed);
    const parts = text.match(/["“„«][^"“”„«»]+["“”»]|\S+/g) ?? [];
    const phrases = parts.map((part) => part.split(" ").map(TourQuery.bare).filter(Boolean));
    /** Each must be found. */
    this.terms = phrases.filter((words) => words.length).map(TourQuery.pattern);
    this.words = phrases.flat().map((word) => TourQuery.pattern([word]));
  }

  /**
   * Text as it is searched. `1,245` is `1245`, and `4 × 4` and `4 by 4` are `4x4`.
   * @param {string} text
   */
  static normal(text) {
    return TourPage.fold(text)
      .replace(/(?<=\d)[,'\u2009\u202f](?=\d{3}(?!\d))/g, "")
      .replace(/\s+/g, " ")
      .replace(/(?<=\d|\b[mn]) ?(?:x|\*|-?by-?) ?(?=\d|n\b)/g, "x")
      .replace(/[‐‑–−]/g, "-");
  }

  /**
   * Without the punctuation round it.
   * @param {string} word
   */
  static bare(word) {
    return word.replace(/^\p{P}+|\p{P}+$/gu, "");
  }

  /**
   * Letters may be part of a longer word, but a number is no part of another, nor of a size.
   * @param {string[]} words
   */
  static pattern(words) {
    const source = words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("[\\s\\p{P}]+");
    const digits = source.match(/\d+$/)?.[0].length ?? 0;
    const before = /^\d/.test(source) ? "(?<!\\d|\\dx)" : "";
    const after = digits && digits < TourQuery.ENOUGH_DIGITS ? "(?!\\d|x[\\dn])" : "";
    return new RegExp(before + source + after, "gu");
  }

  /** @param {string} normal */
  isIn(normal) {
    return this.terms.every((term) => normal.search(term) >= 0);
  }

  /**
   * Whether a word of some text is one to point out.
   * @param {string} word
   */
  marks(word) {
    const normal = TourQuery.normal(word);
    return this.words.some((it) => normal.search(it) >= 0);
  }
}
