"use strict";

/**
 * A question that the engine can mark.
 * @typedef {object} Question
 * @property {object} key
 * @property {string} name What work on it is saved under. It changes when the question does.
 * @property {string | null} label What an answer to a part starts with.
 * @property {boolean} isOneLine
 */

/**
 * What a reader has done. Its mark is never saved, but worked out afresh.
 * @typedef {object} Work
 * @property {string} text
 * @property {"typing" | "sent" | "read" | "clicked"} stage A text is typed, sent to be marked, and then
 *   read onto the board. Once the board is changed, the text follows that.
 * @property {string | null} coords What the reader says that pairs of numbers mean.
 * @property {[number, number][]} steps The reader's own steps and their cells, in the order of placing.
 */

/** @typedef {{mark: Mark, details: Details, place: string}} Marked */
/** @typedef {[string, "" | "good" | "bad" | "unsure"]} Saying */

/** A box for an answer, which is kept in the browser and marked by the engine. */
class TourAnswer {
  static engine = new TourEngine();

  /**
   * @param {HTMLElement} root
   * @param {Question} question
   */
  constructor(root, question) {
    const { find, make } = TourPage;
    this.root = root;
    this.question = question;
    this.status = find(root, ".status", HTMLElement);
    this.asides = make("div", { class: "remarks" });
    this.box = find(root, "textarea", HTMLTextAreaElement);
    this.copyButton = TourPage.button(root, "copy", () => this.copy());
    // What the first release's template lacks is made here, since a book may still override with that.
    this.checkButton = this.button("Check", () => {
      this.type("sent");
      this.status.scrollIntoView({ block: "nearest" });
    });
    this.copyButton.before(this.checkButton);
    this.copyButton.parentElement?.after(this.asides);
    this.box.readOnly = false;
    this.box.addEventListener("input", (event) => {
      const isPasted = event instanceof InputEvent && event.inputType.startsWith("insertFrom");
      this.type(isPasted ? "sent" : "typing");
    });
    if (question.isOneLine) TourPage.fill(this.box, { rows: 1, enterkeyhint: "done" }, []);
    this.box.addEventListener("keydown", (event) => {
      if (!question.isOneLine || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.type("sent");
    });
    /** @type {TourSaved<Work>} */
    this.saved = new TourSaved(`puzzle ${question.name}`, (work) => this.isSound(work));
    /** @type {Work} */
    this.work = { text: "", stage: "typing", coords: null, steps: [] };
    this.frame = root.parentElement?.querySelector(":scope > .board");
    this.unanswered = this.frame?.querySelector("svg");
    this.isSaved = true;
    /** @type {Marked | NoReply | "awaited" | null} */
    this.marked = null;
  }

  /** Takes up the saved work. */
  open() {
    this.work = this.saved.read().record ?? this.work;
    this.mark();
  }

  /** @param {Work} work */
  isSound({ text, stage, coords, steps }) {
    const isStage = ["typing", "sent", "read", "clicked"].includes(stage);
    return typeof text === "string" && isStage && typeof (coords ?? "") === "string" && Array.isArray(steps);
  }

  /**
   * @param {string} label
   * @param {() => void} act
   */
  button(label, act) {
    const button = TourPage.make("button", { type: "button" }, label);
    button.addEventListener("click", () => button.ariaDisabled === "true" || act());
    return button;
  }

  /** @param {"typing" | "sent"} stage */
  type(stage) {
    const text = this.box.value;
    const coords = text === this.work.text ? this.work.coords : null;
    this.change({ text, coords, stage: text.trim() ? stage : "typing" });
  }

  /** @param {Partial<Work>} changes */
  change(changes) {
    this.work = { ...this.work, ...changes };
    this.isSaved = this.saved.write(this.work);
    this.mark();
  }

  /** The text without its part's label, whose number would be taken for some of the answer. */
  get answer() {
    const { label } = this.question;
    return label ? this.work.text.replace(new RegExp(`^\\s*${label} *[:.)]`, "i"), "") : this.work.text;
  }

  /** @returns {CheckRequest | null} What is to be marked, if anything. */
  request() {
    return this.work.stage === "typing" ? null : { text: this.answer, coords: this.work.coords ?? undefined };
  }

  async mark() {
    const [work, request] = [this.work, this.request()];
    this.marked = request && "awaited";
    this.show();
    if (!request) return;
    const marked = await this.ask(request);
    if (work !== this.work) return;
    this.marked = marked;
    this.show();
  }

  /**
   * Offering several tours is no way to hedge: the worst of them counts.
   * @param {CheckRequest} request
   * @returns {Promise<Marked | NoReply>}
   */
  async ask(request) {
    const { key } = this.question;
    const check = (/** @type {number} */ answer) =>
      TourAnswer.engine.check({ key, view: {}, answer, ...request });
    const first = await check(0);
    if ("reason" in first) return first;
    const { marks } = first;
    const places = ["wrong", "unreadable"].map((verdict) => marks.findIndex((it) => it.verdict === verdict));
    const worst = places.find((place) => place >= 0) ?? 0;
    const reply = worst ? await check(worst) : first;
    const place = marks.length > 1 ? `This is answer ${worst + 1} of the ${marks.length} in the text.` : "";
    return "reason" in reply ? reply : { mark: marks[worst], details: reply.details, place };
  }

  /** The mark, once there is one. */
  get result() {
    return this.marked && this.marked !== "awaited" && "mark" in this.marked ? this.marked : null;
  }

  /** @param {string} clause */
  static sentence(clause) {
    return TourEngine.sentences(clause.replace(/`([^`]*)`/g, "“$1”"));
  }

  /** @returns {Saying} */
  saying() {
    if (this.marked === "awaited") return ["Checking…", ""];
    if (!this.marked) return ["", ""];
    if ("reason" in this.marked) return [`Not marked. ${this.marked.reason}`, "unsure"];
    const { mark, details } = this.marked;
    if (mark.verdict === "correct")
      return [["Correct.", ...details.properties.slice(0, 1)].join(" "), "good"];
    const fault = TourAnswer.sentence(mark.faults[0].message);
    if (mark.verdict === "unreadable") return [`Not marked, since it could not be read. ${fault}`, "unsure"];
    return mark.faults.every(({ kind }) => kind === "incomplete")
      ? [`Not finished. ${fault}`, ""]
      : [`Wrong. ${fault}`, "bad"];
  }

  /** What else there is to say of a text. */
  remarks() {
    if (!this.result || this.work.stage === "clicked") return [];
    const { mark, place } = this.result;
    const [hint, others] = [mark.faults[0]?.hint, mark.faults.length - 1];
    // The command's hint names a flag, which a page has no use for.
    const coords = hint?.match(/--coords ([\w-]+)/)?.[1];
    if (coords) return [this.button("Read it that way", () => this.change({ coords, stage: "sent" }))];
    return [
      hint && TourAnswer.sentence(hint),
      others > 0 && `It has ${TourPage.counted(others, "other fault")}.`,
      place,
      mark.verdict !== "unreadable" && TourAnswer.sentence(`read as ${mark.read_as}`),
    ].flatMap((it) => it || []);
  }

  show() {
    if (this.box.value !== this.work.text) this.box.value = this.work.text;
    this.copyButton.textContent = "Copy answer";
    for (const button of [this.checkButton, this.copyButton])
      TourPage.enable(button, !!this.work.text.trim());
    TourPage.say(this.status, ...this.saying());
    const unsaved = this.isSaved ? [] : ["This browser did not save your work."];
    this.asides.replaceChildren(...[...this.remarks(), ...unsaved].map((it) => TourPage.make("p", {}, it)));
    this.draw();
  }

  /** A board that is too large to click on still shows what was pasted. */
  draw() {
    const { frame, unanswered } = this;
    const picture = this.result?.details.picture;
    if (frame && picture) frame.innerHTML = picture.svg;
    else if (unanswered && !unanswered.isConnected) frame?.replaceChildren(unanswered);
  }

  async copy() {
    const [{ label }, answer] = [this.question, this.answer.trimEnd()];
    const lead = label ? `${label}:${answer.includes("\n") ? "\n" : " "}` : "";
    try {
      await navigator.clipboard.writeText(`${lead}${answer}\n`);
      this.copyButton.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from a page that is served without HTTPS.
      this.box.select();
      this.copyButton.textContent = "Selected: now copy it";
    }
  }
}

for (const root of TourPage.all(document, ".puzzle [data-question]")) {
  new TourAnswer(root, JSON.parse(root.dataset.question ?? "")).open();
}
