import assert from "node:assert/strict";
import { assertUsable, Book, browse, here, press, shows } from "./support.js";

const book = new Book(here("boards")).build();
const LAPTOP = { viewport: { width: 1280, height: 800 } };

/** @param {import("./support.js").Locator} elements */
const boxes = (elements) => elements.evaluateAll((all) => all.map((it) => it.getBoundingClientRect()));

browse(
  "the player is in sight, whatever the board",
  async (page) => {
    for (const id of ["eight", "long", "tall", "thirty", "hundred"]) {
      await page.goto(book.url(`gallery/${id}.html`));
      const [board, player] = await boxes(page.locator(".board, .transport"));
      assert.ok(player.bottom <= 800, id);
      assert.ok(id === "tall" || id === "long" || board.bottom <= player.top, id);
    }
  },
  LAPTOP,
);

browse(
  "a large board has a closer view, which follows the piece and keeps its coordinates in sight",
  async (page) => {
    await page.goto(book.url("gallery/hundred.html"));
    const [before] = await boxes(page.locator(".stage"));
    await press(page, "Zoom in");
    await page.keyboard.press("+");
    await page.keyboard.press("+");
    const [after] = await boxes(page.locator(".stage"));
    assert.equal(Math.round(after.width / before.width), 8);
    await page.getByRole("slider").fill("5000");
    await shows(page.locator(".readout"), "5000/10000");
    const [, file, rank] = `${await page.locator(".readout b").textContent()}`.match(/(\D+)(\d+)/) ?? [];
    const [frame] = await boxes(page.locator(".board"));
    const [piece] = await boxes(page.locator(".live circle.s-alert"));
    const [below] = await boxes(page.locator(".files").getByText(file, { exact: true }));
    const [beside] = await boxes(page.locator(".ranks").getByText(rank, { exact: true }));
    for (const { left, right, top, bottom } of [piece, below, beside]) {
      assert.ok(left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom + 1);
    }
    assert.ok(Math.abs(below.left + below.right - piece.left - piece.right) < 4);
    assert.ok(Math.abs(beside.top + beside.bottom - piece.top - piece.bottom) < 4);
    await assertUsable(page);
    for (let turn = 0; turn < 4; turn++) await page.getByRole("slider").press("-");
    assert.equal((await boxes(page.locator(".stage")))[0].width, before.width);
  },
  LAPTOP,
);

browse(
  "the sums of a large board can be read, and stand apart",
  async (page) => {
    await page.goto(book.url("gallery/thirty.html"));
    await page.getByLabel("Sums").check();
    const sums = await boxes(page.locator(".live text"));
    const [picture] = await boxes(page.locator(".stage"));
    const cols = sums.slice(30, 60);
    assert.ok(cols.every((it, index) => it.width > 9 && (!index || cols[index - 1].right <= it.left)));
    assert.ok(sums.every(({ top, right }) => top >= picture.top && right <= picture.right));
    const [[rank], [row]] = [await boxes(page.locator(".ranks span")), sums];
    assert.ok(Math.abs(rank.top + rank.bottom - row.top - row.bottom) < 6);
  },
  LAPTOP,
);

browse(
  "on a phone a long title leaves room for the other link, and a large board fits",
  async (page) => {
    for (const id of ["tall", "thirty"]) {
      await page.goto(book.url(`gallery/${id}.html`));
      const links = await boxes(page.locator(".turn a"));
      assert.ok(links.length === 2 && links.every(({ width, height }) => width > 120 && height < 80));
      await assertUsable(page);
    }
  },
  { viewport: { width: 360, height: 640 } },
);
