"use strict";

/**
 * The requests and replies of `src/engine`.
 * @typedef {Record<string, string>} Scope Scope keys as they are typed, such as `{board: "8x8", closed: "true"}`.
 * @typedef {{overlays?: string[]}} View
 * @typedef {"svg" | "text" | "certificate" | "yaml"} FileKind
 * @typedef {{scope: Scope, moves: string}} Moves
 *
 * @typedef {object} CheckRequest
 * @property {string} [text]
 * @property {string} [moves] In place of a text: squares chosen on the board, with spaces between.
 * @property {Scope} [scope]
 * @property {boolean} [allow_stuck]
 * @property {unknown} [key] A `PuzzleKey`, in place of the two above.
 * @property {string} [coords]
 * @property {number} [answer] Which of the text's answers to give details of.
 * @property {View} [view] Without one, nothing is drawn.
 *
 * @typedef {object} Mark As `grade --json` has it.
 * @property {"correct" | "wrong" | "unreadable"} verdict
 * @property {boolean} is_tour
 * @property {boolean} closed
 * @property {number} score
 * @property {number} out_of
 * @property {string} read_as
 * @property {string[]} tour
 * @property {{kind: string, step: number | null, message: string, hint: string | null}[]} faults
 * @property {Mark[]} [parts]
 *
 * @typedef {object} Picture A square is 100 units wide, and the first has its corner at 0, 0.
 * @property {string} svg
 * @property {string | null} legend
 * @property {number} width
 * @property {number} rows
 * @property {string[]} files
 * @property {string[]} overlays
 * @property {string[]} offered The overlays that would suit it.
 *
 * @typedef {object} Details
 * @property {string} score
 * @property {string | null} score_reason
 * @property {string[]} properties
 * @property {string | null} description Of a tour.
 * @property {Scope | null} scope The keys of the path's board.
 * @property {string[] | null} next The squares that could follow.
 * @property {number | null} digest A tour shares it with all that `identify` would match.
 * @property {Picture | null} picture
 * @property {Details[]} parts
 *
 * @typedef {{scope: Scope, seed?: number, seconds?: number}} SearchRequest
 * @typedef {{caption: string, svg: string, width: number}} Sketch
 * @typedef {{result: "impossible", statement: string, title: string, steps: Sketch[], conclusion: string}} Impossible
 * @typedef {{result: "counted", counts: {counting: string, count: string, sameness: string}[]}} Counted
 * @typedef {{result: "undecided" | "refused", reason: string}} NoReply Bad input is refused.
 */

/**
 * The code of the command, in a worker. It is loaded by the first request. Requests are answered in
 * turn, and none is rejected: one that fails gets a `NoReply`, which alone has a `reason`.
 */
class TourEngine {
  /** @type {Promise<ArrayBuffer> | undefined} */
  static #bytes;
  static #url = "";
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{json: string, seconds: number, resolve: (reply: unknown) => void}[]} */
  #waiting = [];
  #timer = 0;

  /**
   * @param {CheckRequest} request
   * @returns {Promise<{marks: Mark[], details: Details} | NoReply>}
   */
  check(request) {
    return this.#ask({ check: request });
  }

  /**
   * @param {SearchRequest} request
   * @returns {Promise<{result: "found", moves: string} | Impossible | NoReply>}
   */
  solve(request) {
    return this.#ask({ solve: request }, request.seconds);
  }

  /**
   * @param {SearchRequest} request
   * @returns {Promise<Counted | NoReply>}
   */
  count(request) {
    return this.#ask({ count: request }, request.seconds);
  }

  /**
   * @param {Scope} scope
   * @returns {Promise<{picture: Picture, scope: Scope} | NoReply>}
   */
  draw(scope) {
    return this.#ask({ draw: { scope } });
  }

  /**
   * @param {Moves} tour
   * @param {Moves[]} others
   * @returns {Promise<{how: (string | null)[]} | NoReply>}
   */
  identify(tour, others) {
    return this.#ask({ identify: { tour, others } });
  }

  /**
   * A file of a checked path, or of the reason why a scope has no tour.
   * @param {FileKind} save
   * @param {{check: CheckRequest} | {solve: SearchRequest}} about
   * @returns {Promise<{file: string} | NoReply>}
   */
  file(save, about) {
    return this.#ask(
      "check" in about ? { check: { ...about.check, save } } : { solve: { ...about.solve, save } },
    );
  }

  /** Leaves every request that is under way undecided. */
  cancel() {
    if (this.#waiting.length === 0) return;
    this.#end();
    for (const { resolve } of this.#waiting.splice(0))
      resolve({ result: "undecided", reason: "The search was cancelled." });
  }

  /**
   * @template Reply
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  #ask(request, seconds = 60) {
    // Half of a pair of surrogates is no JSON to the engine.
    const json = JSON.stringify(request, (_, it) =>
      typeof it === "string" ? it.replace(/\p{Cs}/gu, "\ufffd") : it,
    );
    return new Promise((resolve) => {
      const job = { json, seconds, resolve: /** @type {(reply: unknown) => void} */ (resolve) };
      if (this.#waiting.push(job) === 1) this.#next();
    });
  }

  async #next() {
    const job = this.#waiting[0];
    if (!job) return;
    try {
      TourEngine.#bytes ??= TourEngine.#load();
      const bytes = await TourEngine.#bytes;
      if (job !== this.#waiting[0]) return;
      this.#worker ??= this.#start(bytes);
      this.#worker.postMessage(job.json);
      const late = `The time limit of ${job.seconds}s ran out.`;
      this.#timer = setTimeout(() => this.#fail(late), job.seconds * 1000);
    } catch {
      TourEngine.#bytes = undefined;
      if (job === this.#waiting[0]) this.#fail("The checker could not be loaded.");
    }
  }

  static async #load() {
    const text = atob(/** @type {string} */ (await TourPage.load("engine-module.js")));
    const packed = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).arrayBuffer();
  }

  /**
   * A page that is opened from a disk may not start a worker from a file.
   * @param {ArrayBuffer} bytes
   */
  #start(bytes) {
    const worker = new Worker(TourEngine.#source());
    worker.postMessage(bytes);
    worker.onerror = () => this.#fail("This browser could not run the checker.");
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data === null) return this.#fail("The checker stopped, most likely for lack of memory.");
      // A module gives no memory back until its worker ends.
      if (data.memory > 200_000_000) this.#end();
      const reply = JSON.parse(data.reply);
      if (!("error" in reply)) return this.#finish(reply);
      this.#finish({ result: "refused", reason: TourEngine.sentences(reply.error, reply.hint) });
    };
    return worker;
  }

  static #source() {
    const work = () => {
      /** @type {{memory: WebAssembly.Memory, room(length: number): number, run(): number, length(): number}} */
      let engine;
      self.onmessage = ({ data }) => {
        if (typeof data !== "string") {
          const { exports } = new WebAssembly.Instance(new WebAssembly.Module(data));
          engine = /** @type {typeof engine} */ (/** @type {unknown} */ (exports));
          return;
        }
        // The memory may grow in any call, so it is looked at after each.
        /** @type {(start: number, length: number) => Uint8Array} */
        const view = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);
        try {
          const request = new TextEncoder().encode(data);
          view(engine.room(request.length), request.length).set(request);
          const reply = new TextDecoder().decode(view(engine.run(), engine.length()));
          self.postMessage({ reply, memory: engine.memory.buffer.byteLength });
        } catch {
          self.postMessage(null);
        }
      };
    };
    TourEngine.#url ||= URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" }));
    return TourEngine.#url;
  }

  /** @param {unknown} reply */
  #finish(reply) {
    clearTimeout(this.#timer);
    this.#waiting.shift()?.resolve(reply);
    this.#next();
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#end();
    this.#finish({ result: "undecided", reason });
  }

  #end() {
    clearTimeout(this.#timer);
    if (this.#worker) this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /**
   * A message and its hint as sentences. A square's name keeps its small letter.
   * @param {(string | null)[]} clauses
   */
  static sentences(...clauses) {
    const capital = (/** @type {string} */ it) => it.replace(/^[a-z](?![a-z]*\d)/, (it) => it.toUpperCase());
    return clauses.flatMap((it) => (it ? [capital(it) + (/[.?]$/.test(it) ? "" : ".")] : [])).join(" ");
  }
}
