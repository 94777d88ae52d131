import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertUsable, Book, browse, FIVE, here, hop, press, RING, shows } from "./support.js";

const book = new Book().build();
const KEY = "tourbook practice 5x5 1:2 any";

/** @param {import("./support.js").Page} page */
async function open(page) {
  await page.goto(book.url("play.html"));
  const box = page.locator("#practice-free");
  return { box, status: box.getByRole("status"), best: box.locator(".best") };
}

browse("a 5×5 tour is finished by clicks, and the score outlasts a reload", async (page) => {
  const { box, status, best } = await open(page);
  await hop(box, FIVE);
  await shows(status, "A tour: all 25 squares");
  await assertUsable(page);
  await page.reload();
  await shows(best, "Best: a whole tour.");
  await box.getByLabel("6×6", { exact: true }).check();
  assert.equal(await best.textContent(), "");
});

browse("a 5×5 tour is finished by the arrow keys alone", async (page) => {
  const { box, status } = await open(page);
  await box.locator("[data-square=a5]:visible").focus();
  let from = "a5";
  for (const to of FIVE.split(" ")) {
    const [right, up] = [0, 1].map((part) => to.charCodeAt(part) - from.charCodeAt(part));
    for (let n = Math.abs(right); n; n--) await page.keyboard.press(right > 0 ? "ArrowRight" : "ArrowLeft");
    for (let n = Math.abs(up); n; n--) await page.keyboard.press(up > 0 ? "ArrowUp" : "ArrowDown");
    await page.keyboard.press("Enter");
    from = to;
  }
  await shows(status, "A tour: all 25 squares");
  await page.keyboard.press("Backspace");
  await shows(box.locator(".tally"), "24 of 25");
  await page.keyboard.type("a1d2\n");
  await shows(status, "A tour: all 25 squares");
});

browse(
  "a knight gets stuck by touch, and is taken back",
  async (page) => {
    const { box, status } = await open(page);
    for (const square of ["c1", "b3", "d4", "c2", "a1"])
      await box.locator(`[data-square=${square}]:visible`).tap();
    await shows(status, "Stuck, with 20 squares left");
    await press(box, "Undo");
    await shows(status, "On c2");
    await hop(box, "e3");
    await shows(status, "Stranded: a1 can no longer be reached");
    await hop(box, "e4");
    await shows(status, "e4 is not one move from e3");
    await press(box, "Restart");
    await shows(status, "Pick a square");
  },
  { hasTouch: true, viewport: { width: 360, height: 740 } },
);

browse("legal squares give their exits, and the hint is Warnsdorff's choice", async (page) => {
  const { box, status } = await open(page);
  await hop(box, "c1 b3");
  assert.equal(await box.getByRole("button", { name: "legal" }).count(), 5);
  await box.getByLabel("Count exits").check();
  await box.getByRole("button", { name: "d4, legal, 3 exits" }).waitFor();
  await press(box, "Hint");
  await shows(status, "says a1 or a5, with 1 exit.");
});

browse("a hint leads into no dead end, and hides no warning", async (page) => {
  const { box, status } = await open(page);
  for (const [squares, words] of [
    ["c1 b3 d4 c2", /^No tour goes on from here: a1 is a dead end .* try (?!a1)/],
    ["b1", /^No tour starts on b1\. .* To play on, try a3/],
  ]) {
    await hop(box, `${squares}`);
    await press(box, "Hint");
    await shows(status, words);
    await press(box, "Restart");
  }
  await box.getByLabel("6×6", { exact: true }).check();
  await box.getByLabel("Closed tour").check();
  await hop(box, "a1 b3 d4 f5 e3");
  await press(box, "Hint");
  await shows(status, /^(?!.*c2).*f1/);
});

browse(
  "restart goes back to the author's start, and show me stays in sight",
  async (page) => {
    await open(page);
    const box = page.locator("#practice-long");
    await hop(box, "c2");
    await press(box, "Restart");
    await shows(box.getByRole("status"), "On a1.");
    await press(box, "Show me");
    for (const step of ["20", "45", "70", "2"]) {
      await box.getByRole("slider").fill(step);
      const square = await box.getByRole("button", { name: new RegExp(`step ${step}$`) }).boundingBox();
      assert.ok(square && square.x >= 0 && square.x + square.width <= 360, step);
    }
  },
  { viewport: { width: 360, height: 740 } },
);

browse("show me gives a tour from any start that has one, and scores nothing", async (page) => {
  const { box, status, best } = await open(page);
  for (const square of FIVE.split(" ")) {
    await press(box, "Show me");
    await hop(box, square);
    if (FIVE.indexOf(square) % 2) {
      await shows(status, `No tour starts on ${square}.`);
    } else {
      await shows(status, `One tour from ${square}.`);
      await box.getByRole("button", { name: `${square}, step 1`, exact: true }).waitFor();
    }
    await press(box, "Restart");
  }
  assert.equal(await best.textContent(), "");
});

browse("a closed goal is met only by a loop", async (page) => {
  const { box, status, best } = await open(page);
  await box.getByLabel("Closed tour").check();
  await shows(status, "This board has no closed tour.");
  await hop(box, FIVE);
  await shows(status, "A tour, but it does not close");
  await shows(best, "Best: 25 squares.");
  await box.getByLabel("Ring").check();
  await hop(box, RING);
  await shows(status, "A closed tour");
  await shows(best, "Best: a closed tour.");
});

browse("damaged scores are set aside, and newer ones left alone", async (page) => {
  const { box, best } = await open(page);
  /** @param {string} text */
  const playOver = async (text) => {
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, text]);
    await page.reload();
    await hop(box, "a1 b3");
    await shows(best, "Best: 2 squares.");
    return page.evaluate(() => ({ ...localStorage }));
  };
  const damaged = ["{oops", "null", '{"version":1,"best":"many"}', '{"version":1,"best":99}'];
  for (const [index, text] of damaged.entries()) {
    const saved = await playOver(text);
    assert.equal(saved[`${KEY} damaged ${index + 1}`], text);
    assert.deepEqual(JSON.parse(saved[KEY]), { version: 1, best: 2 });
  }
  const newer = '{"version":2,"best":{"squares":1}}';
  assert.equal((await playOver(newer))[KEY], newer);
  await shows(best, "Not saved");
});

browse("play goes on where storage is forbidden", async (page) => {
  await page.addInitScript(
    "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})",
  );
  const { box, best } = await open(page);
  await hop(box, "a1 b3 a5");
  await shows(best, "Best: 3 squares. This browser did not save it.");
});

browse("a drill is learnt, and then recited blind from a random start", async (page) => {
  await open(page);
  const box = page.locator("#drill-blind");
  const [status, input] = [box.getByRole("status"), box.getByLabel("Next square")];
  await box.getByRole("slider").fill("2");
  await shows(status, "After c2 (Café noir) comes a3 (<auk>).");
  await box.getByLabel("Recite").check();
  const starts = new Set();
  for (let n = 0; n < 12; n++) {
    starts.add(await status.textContent());
    await press(box, "New start");
  }
  assert.ok(starts.size > 1);
  await box.getByLabel("Faded").check();
  await assertUsable(page);
  await box.getByLabel("Hidden").check();
  assert.equal(await box.locator(".stage > svg").isVisible(), false);
  /** @param {string} words */
  const say = async (words) => {
    await input.fill(words);
    await input.press("Enter");
  };
  /** @param {string[]} loop */
  const rest = async (loop) => {
    const start = loop.indexOf(`${(await status.textContent())?.match(/Start on (\w+)/)?.[1]}`);
    return [...loop.slice(start + 1), ...loop.slice(0, start)];
  };
  const squares = await rest(RING.split(" "));
  await say("z9");
  await shows(status, "is no square");
  await say(squares[2]);
  await shows(status, `Not ${squares[2]}`);
  for (const square of squares) await say(square === "c2" ? "cafe  NOIR" : square.toUpperCase());
  await shows(status, "All the way round, with 6 of 7 right first time");
  await press(box, "New start");
  for (const square of await rest(RING.split(" ").reverse())) await say(square);
  await page.reload();
  assert.equal(await box.locator(".best").textContent(), "");
  await box.getByLabel("Recite").check();
  await box.getByLabel("Hidden").check();
  await shows(box.locator(".best"), "Best with the board hidden: 7 of 7");
});

browse(
  "a drill takes a square as it shows it, or as a move, and a look at the board counts",
  async (page) => {
    await page.addInitScript("Math.random = () => 0");
    await open(page);
    const box = page.locator("#drill-blind");
    const [status, input] = [box.getByRole("status"), box.getByLabel("Next square")];
    await box.getByLabel("Recite").check();
    await box.getByLabel("Hidden").check();
    for (const [typed, reply] of [
      ["c2 (ant)", "is no square"],
      ["?", "is no square"],
      ["c2 (Café noir)", "Yes: c2"],
      ["auk.", "Yes: a3"],
      ["Nb1", "Yes: b1"],
      ["c3.", "Yes: c3"],
      ["5. ♘a2", "Yes: a2"],
      ["Nxb3", "Not b3"],
    ]) {
      await input.fill(typed);
      await input.press("Enter");
      await shows(status, reply);
    }
    await box.getByLabel("Shown").check();
    await box.getByLabel("Hidden").check();
    for (const square of ["c1", "b3"]) await input.pressSequentially(`${square}\n`);
    await shows(box.locator(".best"), "Best with the board shown: 6 of 7");
    await press(box, "New start");
    await shows(box.locator(".best"), "Best with the board hidden: 5 of 7");
  },
);

browse("the scores that the first release saved still open", async (page) => {
  const saved = JSON.parse(readFileSync(here("../fixtures/format-1/scores.json"), "utf8"));
  await page.addInitScript((saved) => Object.assign(localStorage, saved), saved);
  const { box, best } = await open(page);
  await shows(best, "Best: 23 squares.");
  await box.getByLabel("Closed tour").check();
  await box.getByLabel("Ring").check();
  await shows(best, "Best: a closed tour.");
  await shows(page.locator("#drill-blind .best"), "5 of 7");
});
