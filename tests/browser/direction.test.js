import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertUsable, Book, browse, here } from "./support.js";

const arabic = new Book(here("arabic")).build();
const english = new Book(here("arabic"));
const settings = join(english.folder, "content/tours.yaml");
writeFileSync(settings, readFileSync(settings, "utf8").replace("lang: ar", "lang: en"));
english.build();

/**
 * Asserts that some words of an element stand in this order from the left.
 * @param {import("./support.js").Locator} element
 * @param {string[]} words
 */
async function assertFromLeft(element, words) {
  const places = await element.first().evaluate((root, words) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    /** @type {Text[]} */
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    return words.map((word) => {
      const text = texts.find(({ data }) => data.includes(word));
      if (!text) throw new Error(`no ${word}`);
      const range = new Range();
      range.setStart(text, text.data.indexOf(word));
      range.setEnd(text, range.startOffset + word.length);
      return range.getBoundingClientRect().left;
    });
  }, words);
  assert.ok(
    places.every((place, index) => !index || places[index - 1] < place),
    `${words} are at ${places}`,
  );
}

browse("Arabic runs from the right in a book of any language, and sizes from the left", async (page) => {
  const order = [".", "3", "×", "4", "c2", "البداية", "a1"];
  for (const book of [arabic, english]) {
    await page.goto(book.url("gallery/small.html"));
    await assertFromLeft(page.locator(".about > p"), order);
    await assertFromLeft(page.locator("dd", { hasText: "From a1" }), ["From", "a1", "a2", ";"]);
    await page.goto(book.url("page.html"));
    await assertFromLeft(page.locator("main > p[dir]"), order);
    await page.goto(book.url("gallery/index.html"));
    await assertFromLeft(page.locator(".summary"), ["3", "×", "4", "does"]);
    await assertFromLeft(page.locator(".chip", { hasText: "4×5" }), ["4", "×", "5"]);
  }
});

browse("a right-to-left book is mirrored, but for its boards and players", async (page) => {
  await page.goto(arabic.url("page.html"));
  await assertFromLeft(page.locator(".masthead"), ["Gallery", "Write-ups", "جولات"]);
  await assertFromLeft(page.locator(".board:visible svg g"), ["a", "b", "c"]);
  /** @param {import("./support.js").Locator} element */
  const left = async (element) => (await element.first().boundingBox())?.x ?? Number.NaN;
  assert.ok((await left(page.locator("[data-square=a1]"))) < (await left(page.locator("[data-square=b1]"))));
  await page.goto(arabic.url("gallery/small.html"));
  assert.ok((await left(page.getByLabel("Back"))) < (await left(page.getByLabel("Forward"))));
  assert.ok((await left(page.locator(".about"))) < (await left(page.locator(".picture"))));
  await page.setViewportSize({ width: 360, height: 640 });
  for (const name of ["page", "gallery/index", "gallery/small"]) {
    await page.goto(arabic.url(`${name}.html`));
    await assertUsable(page);
  }
});
