// Builds books with the real executable, and opens their pages in the Chromium on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { here, TOURBOOK } from "./places.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */
/** @typedef {import("playwright-core").BrowserContextOptions} Options */

export { here, TOURBOOK };

const scratch = mkdtempSync(join(tmpdir(), "tourbook "));
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** A copy of a content folder, with the executable's commands and the pages that it builds. */
export class Book {
  constructor(content = here("book")) {
    this.folder = mkdtempSync(join(scratch, "book"));
    cpSync(content, join(this.folder, "content"), { recursive: true });
  }

  /** @param {string[]} args */
  run(args, input = "") {
    return spawnSync(TOURBOOK, args, { cwd: this.folder, input, encoding: "utf8" });
  }

  build() {
    const { status, stderr } = this.run(["build"]);
    assert.equal(status, 0, stderr);
    return this;
  }

  /** @param {string} page */
  url(page) {
    return `${pathToFileURL(join(this.folder, "output/html"))}/${page}`;
  }
}

/**
 * Serves a book under a sub-path as GitHub Pages does: queries are ignored, and files may be kept for ten minutes.
 * @param {Book} book
 * @param {(path: string) => unknown} before An answer waits for this.
 */
export async function host(book, before = () => {}) {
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
  return `http://127.0.0.1:${port}/site/`;
}

/**
 * A test that also fails on any error in the console, and on any request to another host.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {Options} options
 */
export function browse(name, body, options = {}) {
  test(name, { timeout: 240_000 }, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(`${error.stack}`));
    page.on("request", (request) => {
      if (!/^(file:|data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
    });
    try {
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/**
 * Waits for an element to have some words.
 * @param {Locator} element
 * @param {string | RegExp} words
 */
export async function shows(element, words) {
  try {
    await element.filter({ hasText: words }).waitFor({ timeout: 15_000 });
  } catch {
    assert.fail(`no ${words} in ${JSON.stringify(await element.allTextContents())}`);
  }
}

/**
 * @param {Locator} box
 * @param {string} squares
 */
export async function hop(box, squares) {
  for (const square of squares.split(" ")) await box.locator(`[data-square=${square}]:visible`).click();
}

/**
 * @param {Page | Locator} within
 * @param {string} name
 */
export function press(within, name) {
  return within.getByRole("button", { name, exact: true }).click();
}

/**
 * Asserts that axe-core finds nothing, and that the page does not scroll sideways.
 * @param {Page} page
 */
export async function assertUsable(page) {
  await page.evaluate(readFileSync(here("node_modules/axe-core/axe.min.js"), "utf8"));
  /** @type {import("axe-core").Result[]} */
  const violations = await page.evaluate(
    "axe.run({preload: false, resultTypes: ['violations']}).then((it) => it.violations)",
  );
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  assert.deepEqual(found, [], `${page.url()}\n${found.join("\n")}`);
  const spare = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(spare <= 0, `${page.url()} overflows by ${spare} px`);
}

export const FIVE = "a1 b3 a5 c4 e5 d3 e1 c2 a3 b5 d4 e2 c1 a2 b4 d5 e3 d1 b2 a4 c5 e4 c3 b1 d2";
export const RING = "a1 c2 a3 b1 c3 a2 c1 b3";
