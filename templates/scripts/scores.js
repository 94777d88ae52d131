"use strict";

/** A best score. Where it cannot be saved, it lasts until the page is closed. */
class TourScore {
  /** @type {Map<string, number>} */
  static unsaved = new Map();

  /**
   * @param {string} name
   * @param {number} most A score past this cannot be real.
   */
  constructor(name, most) {
    this.name = name;
    /** @type {TourSaved<{best: number}>} */
    this.saved = new TourSaved(name, ({ best }) => Number.isInteger(best) && best >= 0 && best <= most);
  }

  best() {
    return Math.max(this.saved.read().record?.best ?? 0, TourScore.unsaved.get(this.name) ?? 0);
  }

  /** @param {number} score */
  offer(score) {
    if (score <= this.best()) return;
    if (this.saved.write({ best: score })) TourScore.unsaved.delete(this.name);
    else TourScore.unsaved.set(this.name, score);
  }

  /** Why the best score will not last, if it will not. */
  caveat() {
    if (!TourScore.unsaved.has(this.name)) return "";
    const { isNewer } = this.saved.read();
    return isNewer ? " Not saved: a newer edition keeps its score here." : " This browser did not save it.";
  }
}
