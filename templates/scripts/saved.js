"use strict";

/**
 * Something kept in the browser, as JSON with a version, under `tourbook NAME`.
 * @template {object} Kept
 */
class TourSaved {
  static VERSION = 1;

  /**
   * @param {string} name
   * @param {(record: Kept) => boolean} isSound It may be given anything, and may throw.
   */
  constructor(name, isSound) {
    this.key = `tourbook ${name}`;
    this.isSound = isSound;
  }

  /**
   * It is read afresh each time, since another tab may have changed it.
   * @returns {{record?: Kept, damaged?: string, isNewer?: boolean}}
   */
  read() {
    let text = null;
    try {
      text = localStorage.getItem(this.key);
      const record = JSON.parse(text ?? "");
      if (record.version > TourSaved.VERSION) return { isNewer: true };
      if (record.version === TourSaved.VERSION && this.isSound(record)) return { record };
    } catch {
      // The storage is forbidden or empty, or else what it holds is damaged.
    }
    return text === null ? {} : { damaged: text };
  }

  /**
   * Whether it was saved. What is damaged is first set aside, and what is newer is left alone.
   * @param {Kept} fields
   */
  write(fields) {
    const { record, damaged, isNewer } = this.read();
    if (isNewer) return false;
    try {
      if (damaged !== undefined) this.setAside(damaged);
      localStorage.setItem(this.key, JSON.stringify({ ...record, version: TourSaved.VERSION, ...fields }));
      return true;
    } catch {
      // The storage is full or forbidden.
      return false;
    }
  }

  /** @param {string} text */
  setAside(text) {
    let number = 1;
    while (localStorage.getItem(`${this.key} damaged ${number}`) !== null) number += 1;
    localStorage.setItem(`${this.key} damaged ${number}`, text);
  }
}
