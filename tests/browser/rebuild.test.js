import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { Book, browse, press, shows } from "./support.js";

/**
 * Serves a book under a sub-path as GitHub Pages does: queries are ignored, and files may be kept for ten minutes.
 * @param {Book} book
 * @param {(path: string) => unknown} before An answer waits for this.
 */
async function host(book, before = () => {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(`${request.url}`, "http://127.0.0.1").pathname.replace("/site/", "");
    await before(path);
    const type = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" }[extname(path)];
    response.writeHead(200, { "content-type": type ?? "text/javascript", "cache-control": "max-age=600" });
    response.end(await readFile(join(book.folder, "output/html", path)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}/site/gallery/index.html`;
}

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
  const gallery = await host(book, (path) => asked.push(path));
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
  await page.goto(await host(book));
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
  await page.goto(await host(new Book().build(), wait), { waitUntil: "domcontentloaded" });
  await page.getByRole("searchbox").fill("dozen");
  gates.dispatchEvent(new Event("catalogue"));
  await shows(page.locator(".count"), "Loading…");
  assert.equal(await page.locator(".cards").getAttribute("aria-busy"), "true");
  gates.dispatchEvent(new Event("cards"));
  await shows(page.locator(".count"), "1 of 108");
  assert.equal(await page.locator(".cards").getAttribute("aria-busy"), "false");
});
