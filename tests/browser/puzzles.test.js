import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertUsable, Book, browse, here, hop, host, press, RING, shows } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const book = new Book(here("puzzles")).build();
const TWELVE = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
const GRID = " 3  6 11  8\n12  9  2  5\n 1  4  7 10";
const PHONE = { viewport: { width: 360, height: 740 } };
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/**
 * @param {Page} page
 * @param {string} id
 */
function puzzle(page, id, part = 1) {
  const box = page.locator(`#puzzle-${id} .question`).nth(part - 1);
  const answer = box.getByLabel("Your answer");
  return {
    box,
    answer,
    /** @param {string | RegExp} words */
    says: (words) => shows(box.getByRole("status"), words),
    /** @param {string} text */
    async send(text) {
      await answer.fill(text);
      await press(box, "Check");
    },
  };
}

browse(
  "a clue puzzle is solved from both ends, and only then is the engine loaded",
  async (page) => {
    const loads = () => page.locator("script[src*=engine-module]").count();
    await page.goto(book.url("set.html"));
    assert.equal(await loads(), 0);
    const { box, says } = puzzle(page, "clued");
    await hop(box, "c2 a3 b1 a2 c3 d1 b2 d3 c1 b3");
    await says(/^Correct/);
    assert.equal(await loads(), 1);
    await press(box, "Copy answer");
    await shows(box, "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${TWELVE}\n`);
  },
  CLIPBOARD,
);

browse("every rule is marked as `grade` marks it, and its fault is drawn", async (page) => {
  await page.goto(book.url("set.html"));
  for (const [id, text] of [
    ["must-close", TWELVE],
    ["must-not-close", RING],
    ["clashing", RING],
    ["symmetric", GRID],
    ["linked", TWELVE],
    ["filtered", TWELVE],
    ["greedy", "c1 b3 d4"],
    ["plain", "a1 c2 a3 b1 b3 d2 c1 d3 b2 d1 c3 a2"],
    ["magic", GRID],
  ]) {
    const { box, send, says } = puzzle(page, id);
    const [mark] = JSON.parse(book.run(["grade", "-", "--puzzle", id, "--json"], text).stdout).answers;
    assert.equal(mark.verdict, "wrong");
    await send(text);
    await says(/^Wrong/);
    await says(mark.faults[0].message.replace(/`(.*)`/, "“$1”"));
    // These two faults have no place on the board.
    const isDrawn = (await box.locator(".live :is(.s-alert, .f-alert, .f-coral)").count()) > 0;
    assert.equal(isDrawn, id !== "linked" && id !== "filtered", id);
  }
  // The sums widen the picture, and the buttons must move with the squares.
  const { box } = puzzle(page, "magic");
  const [square, number] = await Promise.all(
    [box.locator("[data-square=d1]"), box.locator(".live text", { hasText: /^10$/ })].map((it) =>
      it.evaluate((element) => element.getBoundingClientRect().toJSON()),
    ),
  );
  assert.ok(Math.abs(square.left + square.right - number.left - number.right) < 6);
});

browse("what cannot be read is not called wrong, nor is what is unfinished", async (page) => {
  await page.goto(book.url("set.html"));
  const { box, send, says } = puzzle(page, "plain");
  await send("I gave <b>up</b>");
  await says(/^Not marked/);
  assert.equal(await box.locator("[data-tone=bad]").count(), 0);
  await send("(0,0) (2,1) (0,2) (1,0) (3,1) (1,2) (2,0) (3,2) (1,1) (3,0) (2,2) (0,1)");
  await says(/^Not marked/);
  await press(box, "Read it that way");
  await says(/^Correct/);
  await send(`${GRID}\n\n${TWELVE.replace("d2 b3", "b3 d2")}`);
  await says(/^Wrong/);
  await shows(box, "answer 2 of the 2");
  await send("a1 c2 a3 b1 d2 b3 c1 d3 b2 d1");
  await says(/^Not finished/);
  await hop(box, "c3 a2");
  await says(/^Correct/);
});

browse("a rule is held to at each click, and getting stuck by it may be right", async (page) => {
  await page.goto(book.url("set.html"));
  const { box, says } = puzzle(page, "greedy");
  await hop(box, "c1 b3");
  await says("but a2 has only 2");
  await press(box, "Restart");
  await hop(box, "b3 a1 c2 e1 d3 e5 c4 a5");
  await says("Correct. It is no tour");
});

browse("an early stretch is mended, and the later ones stay", async (page) => {
  await page.goto(book.url("set.html"));
  const { box, answer, says } = puzzle(page, "clued");
  await hop(box, "b3 c1 d3");
  await says("Step 4 on d3 is not one move from step 5 on d2.");
  await hop(box, "a2 c3 d1 b2");
  await page.reload();
  await hop(box, "d3");
  for (let n = 0; n < 3; n++) await press(box, "Erase");
  await hop(box, "c2 a3 b1 b3 c1 d3");
  await says(/^Correct/);
  await press(box, "Restart");
  await says("Where is step 2?");
  await press(box, "Undo");
  assert.equal(await answer.inputValue(), TWELVE);
});

browse("no choice of number or direction leaves nothing to click", async (page) => {
  await page.goto(book.url("set.html"));
  const loop = puzzle(page, "loop");
  await hop(loop.box, "a1");
  await loop.box.getByLabel("Down").click();
  await loop.says("Where is step 8?");
  await hop(loop.box, "b3 c1 a2 c3 b1 a3 c2");
  await loop.says(/^Correct/);
  assert.equal(await loop.answer.inputValue(), RING);
  const { box, says } = puzzle(page, "late-clue");
  for (const button of ["Restart", "Pick step 1"]) {
    await hop(box, "d2");
    await says("Where is step 6?");
    await press(box, button);
    await says("Pick a square for step 1");
  }
  await hop(box, "a1");
  await box.getByLabel("Down").click();
  await says("There is no gap before step 1.");
  await hop(box, "c2");
  await says("Where is step 3?");
});

browse(
  "under a sub-path on a phone, the keyboard alone pastes, mends and answers every part",
  async (page) => {
    await page.goto(`${await host(book)}set.html`);
    const { box, answer, says } = puzzle(page, "plain");
    await page.evaluate((text) => navigator.clipboard.writeText(text), TWELVE.replace("c3 a2", "a2 c3"));
    await answer.press("Control+V");
    await says(/^Wrong/);
    await box.locator("[data-square=a2]").press("Delete");
    await page.keyboard.type("c3");
    await page.keyboard.press("Delete");
    await page.keyboard.type("c3\na2\n");
    await says(/^Correct/);
    for (const [part, text, words] of /** @type {const} */ ([
      [1, "yes", /^Wrong/],
      [1, "hmm", /^Not marked/],
      [1, "No, there is none.", /^Correct/],
      [2, "Part 2: 16", /^Correct/],
    ])) {
      const { answer, says } = puzzle(page, "two-parts", part);
      await answer.fill(text);
      await answer.press("Enter");
      await says(words);
    }
    const last = puzzle(page, "two-parts", 3);
    await last.send(RING);
    await last.box.getByRole("button", { name: "Copy answer" }).press("Enter");
    await shows(last.box, "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `Part 3: ${RING}\n`);
    await assertUsable(page);
  },
  { ...PHONE, ...CLIPBOARD },
);

browse("a board too large for clicks takes a pasted tour, and a hidden claim takes nothing", async (page) => {
  await page.goto(book.url("set.html"));
  const { box, send, says } = puzzle(page, "large");
  const empty = await box.locator(".board").innerHTML();
  await send(book.run(["solve", "31x31"]).stdout);
  await says(/^Correct/);
  assert.notEqual(await box.locator(".board").innerHTML(), empty);
  const withheld = puzzle(page, "withheld");
  await shows(withheld.box, "does not mark the answer");
  assert.equal(await withheld.answer.count(), 0);
});

browse("work outlasts a reload and a new title, but not a new question", async (page) => {
  const edited = new Book(here("puzzles"));
  /** @param {string} keys */
  const pose = async (keys) => {
    writeFileSync(join(edited.folder, "content/set.yaml"), `puzzles: {one: {board: 3x4, ${keys}}}`);
    await page.goto(edited.build().url("set.html"));
  };
  const { answer, send, says } = puzzle(page, "one");
  await pose("start: a1");
  await send(GRID);
  await pose("start: a1, title: Renamed");
  await says(/^Correct/);
  assert.equal(await answer.inputValue(), GRID);
  await pose("start: a2");
  await says("Where is step 2?");
  assert.equal(await answer.inputValue(), "");
});

browse("saved work opens, and damaged work is set aside", async (page) => {
  const saved = JSON.parse(readFileSync(here("../fixtures/format-1/work.json"), "utf8"));
  const key = Object.keys(saved)[0];
  const { box, says } = puzzle(page, "clued");
  /** @param {Record<string, string>} items */
  const reopen = async (items) => {
    await page.evaluate((items) => void Object.assign(localStorage, items), items);
    await page.reload();
  };
  await page.goto(book.url("set.html"));
  await reopen(saved);
  await puzzle(page, "two-parts", 2).says(/^Correct/);
  await says("Where is step 4?");
  await press(box, "Undo");
  await says("Where is step 3?");
  const damaged = saved[key].replace("[2,6]", "[2,99]");
  await reopen({ [key]: damaged });
  await says("Where is step 2?");
  await hop(box, "c2");
  assert.equal(await page.evaluate((key) => localStorage.getItem(`${key} damaged 1`), key), damaged);
});

browse("without storage the page still marks, and without the engine it says so", async (page) => {
  await page.addInitScript("Object.defineProperty(window, 'localStorage', {get() { throw 0; }})");
  await page.goto(book.url("set.html"));
  const { box, send, says } = puzzle(page, "plain");
  await send(TWELVE);
  await says(/^Correct/);
  await shows(box, "did not save your work");
  await page.addInitScript("delete window.Worker");
  await page.reload();
  await send(TWELVE);
  await says(/^Not marked/);
});

browse("the first release's template still works as an override", async (page) => {
  const older = new Book(here("puzzles"));
  cpSync(here("../fixtures/format-1/templates"), join(older.folder, "templates"), { recursive: true });
  await page.goto(older.build().url("set.html"));
  const { send, says } = puzzle(page, "clued");
  await send(GRID);
  await says(/^Correct/);
});
