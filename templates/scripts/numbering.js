"use strict";

/**
 * A board to number. It holds no solution.
 * @typedef {object} Task
 * @property {Shape} shape
 * @property {[number, number][]} given Steps and their cells. They may contradict one another.
 * @property {boolean} isLoop Whether step 1 comes after the last.
 * @property {Question} question
 */

/** The steps that stand on a board so far, with gaps between them. It judges nothing. */
class TourNumbering {
  /**
   * @param {Task} task
   * @param {number} size
   * @param {[number, number][]} steps The reader's. One that clashes with an earlier one is left out.
   */
  constructor(task, size, steps) {
    this.task = task;
    this.size = size;
    /** @type {Map<number, number>} The cell of each step. */
    this.cells = new Map();
    /** @type {Map<number, number>} The step on each cell. */
    this.steps = new Map();
    /** @param {[number, number]} pair */
    const place = ([step, cell]) =>
      this.isFree(step) && !this.steps.has(cell) && this.cells.set(step, cell) && this.steps.set(cell, step);
    this.given = new Map(task.given.filter(place));
    this.own = new Map(steps.filter(place));
  }

  /** @param {number} step */
  isFree(step) {
    return step >= 1 && step <= this.size && !this.cells.has(step);
  }

  /**
   * @param {number} step
   * @param {number} way 1 to count up, and -1 to count down.
   */
  after(step, way) {
    return this.task.isLoop ? ((step - 1 + way + this.size) % this.size) + 1 : step + way;
  }

  /**
   * The empty squares that are one move from a step.
   * @param {number} step
   */
  exits(step) {
    return (this.task.shape.moves[this.cells.get(step) ?? -1] ?? []).filter((cell) => !this.steps.has(cell));
  }

  /**
   * A step and its neighbour in one direction, if both have squares.
   * @param {number} step
   * @param {number} way
   */
  link(step, way = 1) {
    const next = this.after(step, way);
    const [from, to] = [this.cells.get(step), this.cells.get(next)];
    if (from === undefined || to === undefined) return null;
    const move = /** @type {Move} */ ([from, to]);
    return { step, next, move, isMove: this.task.shape.moves[from].includes(to) };
  }

  links() {
    return [...this.cells.keys()].flatMap((step) => this.link(step) ?? []);
  }

  /**
   * The far end of the stretch that is joined up to a step.
   * @param {number} step
   * @param {number} way
   */
  end(step, way) {
    let end = step;
    for (let link = this.link(end, way); link?.isMove && link.next !== step; link = this.link(end, way)) {
      end = link.next;
    }
    return end;
  }

  /** The squares of steps 1, 2, 3 and so on, up to the first gap. */
  path() {
    const path = [];
    for (let cell = this.cells.get(1); cell !== undefined; cell = this.cells.get(path.length + 1)) {
      path.push(cell);
    }
    return path;
  }
}
