import assert from "node:assert/strict";
import { assertUsable, Book, browse, hop, press, RING, shows } from "./support.js";

const book = new Book().build();
const TWELVE = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";

/**
 * Clicks some squares, and gives what the page and `grade` each make of the answer.
 * @param {import("./support.js").Page} page
 * @param {string} id
 * @param {string} squares
 */
async function solve(page, id, squares, otherParts = "") {
  await page.goto(book.url("puzzles.html"));
  const box = page.locator(`#puzzle-${id}`);
  await hop(box, squares);
  const answer = await box.getByLabel("Your answer").inputValue();
  const { status } = book.run(["grade", "-", "--puzzle", id], otherParts + answer);
  return { box, answer, said: `${await box.getByRole("status").textContent()}`, isAccepted: status === 0 };
}

browse(
  "a clue puzzle is solved from both ends, and `grade` accepts the copied answer",
  async (page) => {
    const { box, said, isAccepted } = await solve(page, "clued", "c2 a3 b1 a2 c3 d1 b2 d3 c1 b3");
    assert.match(said, /^Correct/);
    assert.ok(isAccepted);
    await press(box, "Copy answer");
    await shows(box, "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${TWELVE}\n`);
    await assertUsable(page);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

browse("a step that misses its clue is shown at once, and can be undone", async (page) => {
  const { box, said } = await solve(page, "clued", "b3 c1 d3");
  assert.equal(said, "Step 4 on d3 is not one move from step 5 on d2.");
  await press(box, "Undo");
  await shows(box.getByRole("status"), "Where is step 4?");
});

browse("nothing is called correct that `grade` refuses", async (page) => {
  for (const [id, squares, words] of [
    ["must-close", TWELVE, "it must close"],
    ["must-not-close", RING, "it must not close"],
    ["clashing", RING, "step 1 must be on c2"],
    ["symmetric", TWELVE, "cannot check its symmetry"],
  ]) {
    const { said, answer, isAccepted } = await solve(page, id, squares);
    assert.equal(answer, squares);
    assert.ok(said.includes(words) && !/correct/i.test(said), said);
    assert.equal(isAccepted, false);
  }
});

browse("the answer to a part has its label", async (page) => {
  const { answer, isAccepted } = await solve(page, "two-parts", RING, "Part 1: no\n");
  assert.equal(answer, `Part 2: ${RING}`);
  assert.ok(isAccepted);
});
