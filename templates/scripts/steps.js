"use strict";

// Turns the row of pictures of a proof or a construction into one large picture at a time.
for (const argument of TourPage.all(document, ".argument")) {
  const steps = TourPage.all(argument, ".steps > li");
  if (steps.length < 2) continue;
  /** @param {number} step */
  const show = (step) => {
    for (const [index, item] of steps.entries()) item.classList.toggle("is-current", index + 1 === step);
    return "";
  };
  const transport = new TourTransport(steps.length, show, false);
  const toggle = TourPage.make("button", { type: "button", class: "stepper" }, "Step through");
  toggle.addEventListener("click", () => {
    const isStepping = argument.classList.toggle("is-stepping");
    toggle.textContent = isStepping ? "Show all steps" : "Step through";
    transport.go(1);
    if (isStepping) transport.forward.focus({ preventScroll: true });
  });
  argument.querySelector(".heading")?.append(toggle);
  TourPage.fill(TourPage.find(argument, ".steps", HTMLElement), { "aria-live": "polite" }, []).before(
    transport.element,
  );
}
