// From a change in the workbench to its painted answer. Run `npm run bench` on an idle machine.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { here, TOURBOOK } from "./places.js";

const RUNS = 5;
const folder = mkdtempSync(join(tmpdir(), "workbench"));
cpSync(here("workbench"), join(folder, "content"), { recursive: true });
/** @param {string[]} args */
const run = (...args) => execFileSync(TOURBOOK, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
run("build");
const tours = [1, 2, 3, 4, 5, 6].map((seed) => run("solve", "8x8", `--seed=${seed}`));

/**
 * In the page: sets some fields, and gives the milliseconds until the frame with the answer is drawn.
 * @param {[Record<string, string>, string]} change The fields, and words of the answer.
 */
async function timed([fields, words]) {
  const root = /** @type {HTMLElement} */ (document.querySelector(".workbench"));
  const { elements } = /** @type {HTMLFormElement} */ (root.firstElementChild);
  const start = performance.now();
  const controls = Object.entries(fields).map(([name, value]) =>
    Object.assign(/** @type {HTMLInputElement} */ (elements.namedItem(name)), { value }),
  );
  controls.at(-1)?.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) =>
    new MutationObserver(() => root.ariaBusy === "false" && done(0)).observe(root, { attributes: true }),
  );
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  if (!root.querySelector(".outcome")?.textContent?.includes(words)) throw new Error(`no ${words}`);
  return performance.now() - start;
}

/** @type {[string, number, number[]][]} */
const [first, later, large] = [
  ["First check, pasted as the page opens", 1000, []],
  ["Later checks", 50, []],
  ["A closed tour of 100×100", 1000, []],
];
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
for (let index = 0; index < RUNS; index++) {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const page = await browser.newPage();
  /** @type {(fields: Record<string, string>, words: string) => Promise<number>} */
  const time = (fields, words) =>
    page.evaluate(timed, /** @type {Parameters<typeof timed>[0]} */ ([fields, words]));
  await page.goto(`${pathToFileURL(join(folder, "output/html/workbench.html"))}`, {
    waitUntil: "domcontentloaded",
  });
  for (const [number, text] of tours.entries())
    (number === 0 ? first : later)[2].push(await time({ text }, "tour of the 8×8"));
  large[2].push(await time({ job: "ask", closed: "true", rows: "100", cols: "100" }, "tour of the 100×100"));
  await browser.close();
}
rmSync(folder, { recursive: true });
for (const [name, target, times] of [first, later, large]) {
  times.sort((one, other) => one - other);
  const [median, worst] = [times[times.length >> 1], times[times.length - 1]].map(Math.round);
  console.log(`${name}: median ${median} ms, worst ${worst} ms (target ${target} ms)`);
  if (median > target) process.exitCode = 1;
}
