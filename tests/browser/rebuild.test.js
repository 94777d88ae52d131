import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Book, browse, host, press, shows } from "./support.js";

const GALLERY = "gallery/index.html";

/**
 * Puts a closed tour before all the others, so that each moves one place on.
 * @param {Book} book
 */
async function addTour(book) {
  await writeFile(
    join(book.folder, "content/new.yaml"),
    "tours: {new: {year: 500, find: {board: 5x6, closed: true}}}",
  );
  book.build();
}

/** @param {import("./support.js").Page} page */
const names = (page) => page.locator(".cards .name").allTextContents();

browse("a returning visitor gets the new data, and keeps what has not changed", async (page) => {
  const book = new Book().build();
  /** @type {string[]} */
  const asked = [];
  const gallery = `${await host(book, (path) => asked.push(path))}${GALLERY}`;
  await page.goto(`${gallery}?ends=closed`);
  await shows(page.locator(".count"), "2 of 108");
  await addTour(book);
  await page.reload();
  await shows(page.locator(".count"), "3 of 109");
  assert.deepEqual(await names(page), ["New", "Round the <b>ring</b>", "Rolled up"]);
  assert.equal(asked.filter((path) => path.endsWith("query.js")).length, 1);
});

browse("a page that was open during a rebuild shows the right cards, or asks for a reload", async (page) => {
  const book = new Book().build();
  await page.goto(`${await host(book)}${GALLERY}`);
  await page.getByLabel("Board").waitFor();
  await addTour(book);
  const last = `${(await names(page)).at(-1)}`;
  await page.getByRole("radio", { name: "Closed" }).check();
  await shows(page.locator(".count"), "2 of 108");
  assert.deepEqual(await names(page), ["Round the <b>ring</b>", "Rolled up"]);
  await page.getByRole("radio", { name: "Does not close" }).check();
  await page.getByRole("searchbox").fill(`"${last}"`);
  await shows(page.locator(".count"), "The gallery has changed");
  assert.deepEqual(await names(page), []);
  await press(page, "Reload");
  await shows(page.locator(".count"), "1 of 109");
  assert.deepEqual(await names(page), [last]);
});

browse("a slow gallery says that it is loading, and keeps what was typed meanwhile", async (page) => {
  const gates = new EventTarget();
  const [catalogue, cards] = ["catalogue", "cards"].map((name) => once(gates, name));
  /** @param {string} path */
  const wait = (path) => (path.includes("catalogue") ? catalogue : path.includes("cards") && cards);
  await page.goto(`${await host(new Book().build(), wait)}${GALLERY}`, { waitUntil: "domcontentloaded" });
  await page.getByRole("searchbox").fill("dozen");
  gates.dispatchEvent(new Event("catalogue"));
  await shows(page.locator(".count"), "Loading…");
  assert.equal(await page.locator(".cards").getAttribute("aria-busy"), "true");
  gates.dispatchEvent(new Event("cards"));
  await shows(page.locator(".count"), "1 of 108");
  assert.equal(await page.locator(".cards").getAttribute("aria-busy"), "false");
});
