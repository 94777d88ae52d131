"use strict";

// Turns the row of pictures of a proof or a construction into one large picture at a time.
for (const [place, argument] of TourPage.all(document, ".argument").entries()) {
  const steps = TourPage.all(argument, ".steps > li");
  if (steps.length < 2) continue;
  const key = `argument ${place}`;
  /**
   * The history's state outlives a reload, and not a new visit.
   * @param {number} step It is 0 while all are shown.
   */
  const keep = (step) => history.replaceState({ ...history.state, [key]: step }, "");
  /** @param {number} step */
  const show = (step) => {
    for (const [index, item] of steps.entries()) item.classList.toggle("is-current", index + 1 === step);
    keep(step);
    return "";
  };
  const transport = new TourTransport(steps.length, show, false);
  const toggle = TourPage.make("button", { type: "button", class: "stepper" }, "Step through");
  /** @param {number} step */
  const stepFrom = (step) => {
    argument.classList.toggle("is-stepping", step > 0);
    toggle.textContent = step ? "Show all steps" : "Step through";
    if (step) transport.go(step);
    else keep(0);
  };
  toggle.addEventListener("click", () => {
    if (argument.classList.contains("is-stepping")) return stepFrom(0);
    stepFrom(1);
    transport.forward.focus({ preventScroll: true });
    argument.scrollIntoView({ block: "nearest" });
  });
  argument.querySelector(".heading")?.append(toggle);
  TourPage.fill(TourPage.find(argument, ".steps", HTMLElement), { "aria-live": "polite" }, []).before(
    transport.element,
  );
  if (history.state?.[key]) stepFrom(history.state[key]);
}
