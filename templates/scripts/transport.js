"use strict";

/** Back, play and forward, with a slider, over steps that count from 1. */
class TourTransport {
  static ICONS = {
    Back: "M15 4l1.7 1.7-6.3 6.3 6.3 6.3L15 20l-8-8z",
    Play: "M8 4.5v15L20 12z",
    Pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
    Forward: "M9 4L7.3 5.7l6.3 6.3-6.3 6.3L9 20l8-8z",
    "Zoom in": "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
    "Zoom out": "M5 11h14v2H5z",
  };
  /** In milliseconds: the time for a step, unless the whole would then take too long. */
  static PACE = 320;
  static LONGEST = 30_000;

  /**
   * @param {number} count
   * @param {(step: number) => string} show Shows a step, and gives a few words for it.
   */
  constructor(count, show, canPlay = true) {
    const { make } = TourPage;
    this.count = count;
    this.show = show;
    this.step = count;
    this.timer = 0;
    this.slider = make("input", { type: "range", min: 1, max: count, value: count, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    this.readout = make("span", { class: "readout", "aria-hidden": "true" });
    this.news = make("span", { class: "unseen", "aria-live": "polite" });
    this.back = this.button("Back", () => this.nudge(-1));
    this.toggle = this.button("Play", () => (this.timer ? this.pause() : this.play()));
    this.forward = this.button("Forward", () => this.nudge(1));
    const buttons = canPlay ? [this.back, this.toggle, this.forward] : [this.back, this.forward];
    this.element = make("div", { class: "transport" }, ...buttons, this.slider, this.readout, this.news);
    this.element.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by && event.target !== this.slider && !event.altKey && !event.metaKey) this.nudge(by);
    });
  }

  /**
   * @param {keyof typeof TourTransport.ICONS} name
   * @param {() => void} act
   */
  button(name, act) {
    const icon = TourPage.draw("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, TourPage.draw("path"));
    const button = TourPage.make("button", { type: "button" }, icon);
    button.addEventListener("click", act);
    return this.dress(button, name);
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {keyof typeof TourTransport.ICONS} name
   */
  dress(button, name) {
    // The icon itself stays, as a click on it may be under way.
    button.querySelector("path")?.setAttribute("d", TourTransport.ICONS[name]);
    return TourPage.fill(button, { "aria-label": name, title: name }, []);
  }

  /** @param {number} step */
  go(step) {
    this.step = Math.max(1, Math.min(this.count, step));
    const words = this.show(this.step);
    this.slider.valueAsNumber = this.step;
    this.slider.setAttribute("aria-valuetext", `${this.step} of ${this.count} ${words}`.trim());
    this.readout.replaceChildren(TourPage.make("b", {}, words), ` ${this.step}/${this.count}`);
    // The slider keeps its length, however long the words are.
    this.readout.style.minWidth = `${2 * `${this.count}`.length + (words ? 4.5 : 1.5)}ch`;
    TourPage.enable(this.back, this.step > 1);
    TourPage.enable(this.forward, this.step < this.count);
  }

  /** @param {number} step */
  stopAt(step) {
    this.pause();
    this.go(step);
  }

  /** @param {number} by */
  nudge(by) {
    this.stopAt(this.step + by);
    this.news.textContent = this.slider.getAttribute("aria-valuetext");
  }

  play() {
    this.stopAt(this.step === this.count ? 1 : this.step);
    const pace = Math.min(TourTransport.PACE, TourTransport.LONGEST / this.count);
    const [first, began] = [this.step, performance.now()];
    const advance = () => {
      this.go(first + Math.round((performance.now() - began) / pace));
      if (this.step === this.count) this.pause();
    };
    this.timer = window.setInterval(advance, Math.max(pace, 40));
    this.dress(this.toggle, "Pause");
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.dress(this.toggle, "Play");
  }
}
