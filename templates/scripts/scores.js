"use strict";

/**
 * A best score, kept in the browser as `{"version": 1, "best": 23}` under `tourbook NAME`.
 * Where it cannot be saved, it lasts until the page is closed.
 */
class TourScore {
  static VERSION = 1;
  /** @type {Map<string, number>} */
  static unsaved = new Map();

  /** @param {string} name */
  constructor(name) {
    this.key = `tourbook ${name}`;
  }

  /**
   * It is read afresh each time, since another tab may have done better.
   * @returns {{state: "sound" | "damaged" | "newer" | "blocked", text?: string, record?: {best: number}}}
   */
  read() {
    let text;
    try {
      text = localStorage.getItem(this.key);
    } catch {
      return { state: "blocked" };
    }
    if (text === null) return { state: "sound" };
    try {
      const record = JSON.parse(text);
      if (record.version > TourScore.VERSION) return { state: "newer" };
      const isScore = Number.isInteger(record.best) && record.best >= 0;
      if (record.version === TourScore.VERSION && isScore) return { state: "sound", record };
    } catch {
      // What is not JSON is damaged like anything else.
    }
    return { state: "damaged", text };
  }

  /** @param {number} most A score past this cannot be real, and is ignored. */
  best(most) {
    const scores = [this.read().record?.best ?? 0, TourScore.unsaved.get(this.key) ?? 0];
    return Math.max(0, ...scores.filter((score) => score <= most));
  }

  /**
   * @param {number} score
   * @param {number} most
   */
  offer(score, most) {
    if (score <= this.best(most)) return;
    TourScore.unsaved.set(this.key, score);
    const { state, text, record } = this.read();
    if (state === "newer") return;
    try {
      if (text !== undefined) this.setAside(text);
      else if (record && record.best > most) this.setAside(JSON.stringify(record));
      localStorage.setItem(this.key, JSON.stringify({ ...record, version: TourScore.VERSION, best: score }));
      TourScore.unsaved.delete(this.key);
    } catch {
      // The storage is full or forbidden, which `caveat` reports.
    }
  }

  /** @param {string} text */
  setAside(text) {
    let number = 1;
    while (localStorage.getItem(`${this.key} damaged ${number}`) !== null) number += 1;
    localStorage.setItem(`${this.key} damaged ${number}`, text);
  }

  /** Why the best score will not last, if it will not. */
  caveat() {
    if (!TourScore.unsaved.has(this.key)) return "";
    const isNewer = this.read().state === "newer";
    return isNewer ? " Not saved: a newer edition keeps its score here." : " This browser did not save it.";
  }
}
