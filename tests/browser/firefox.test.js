// The workbench's main paths in the Firefox on the PATH, which playwright cannot drive.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { Book, here, host } from "./support.js";

const book = new Book(here("workbench")).build();
const executablePath = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], {
  encoding: "utf8",
}).trim();

for (const place of ["from a disk", "under a sub-path"]) {
  test(`Firefox checks, asks and saves ${place}`, { timeout: 240_000 }, async (context) => {
    const downloads = mkdtempSync(join(book.folder, "downloads"));
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      timeout: 120_000,
      defaultViewport: { width: 1280, height: 1300 },
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
    });
    context.after(() => browser.close());
    const page = await browser.newPage();
    /** @type {unknown[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    /** @param {string} words */
    const shows = (words) =>
      page.waitForFunction(
        (it) => document.querySelector(".workbench[aria-busy=false]")?.textContent?.includes(it),
        { polling: 100, timeout: 60_000 },
        words,
      );
    /** @type {(kind: string, name: string) => Promise<string>} */
    const save = async (kind, name) => {
      await page.click(`[name=save-${kind}]`);
      const file = join(downloads, name);
      while (!existsSync(file) || readFileSync(file).length === 0)
        await setTimeout(100, null, { signal: context.signal });
      return readFileSync(file, "latin1");
    };

    await page.goto(
      place === "from a disk" ? book.url("workbench.html") : `${await host(book)}workbench.html`,
    );
    await shows("Paste a tour");
    await page.click(".stage");
    await shows("1 of 64 squares");
    await page.click("[name=clear]");
    await page.type("[name=text]", "a2 c3 d1 b2 d3 c1 b3 d2 b1 a3 c2 a1");
    await shows("The gallery has it: The <small> tour, reversed.");

    await page.click("[name=job][value=ask]");
    await page.select("[name=closed]", "true");
    await shows("9,862");
    assert.equal(book.run(["grade", "-", "--closed"], await save("text", "tour-6x6.txt")).status, 0);
    assert.equal((await save("png", "tour-6x6.png")).slice(1, 4), "PNG");
    await page.focus(".stage");
    await page.keyboard.press("Enter");
    await shows("Impossible.");
    await page.reload();
    await shows("Impossible.");
    assert.deepEqual(faults, []);
  });
}
