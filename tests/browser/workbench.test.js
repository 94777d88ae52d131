import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertUsable, Book, browse, FIVE, here, host, press, shows } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

const book = new Book(here("workbench")).build();
const onDisk = book.url("workbench.html");
const served = async () => `${await host(book)}workbench.html`;
/** The book's tour, turned a quarter. */
const TURNED = "a4 b2 c4 a3 b1 c3 a2 c1 b3 a1 c2 b4";
const FAULTY = "3 6 11 8\n12 9 2 5\n4 1 7 10";

/** @param {Page} page */
const outcome = (page) => page.locator(".outcome");
/** @param {Page} page */
const findings = (page) => page.locator(".findings");
/** @type {(page: Page, name: string) => import("./support.js").Locator} */
const field = (page, name) => page.locator(`[name=${name}]`);
/** @param {Page} page */
const settled = (page) => page.locator(".workbench[aria-busy=false]").waitFor();

/**
 * Reaches a control with the Tab key alone.
 * @param {Page} page
 * @param {string} selector
 */
async function tabTo(page, selector) {
  for (let presses = 0; presses < 90; presses++) {
    if (await page.evaluate((it) => document.activeElement?.matches(it), selector)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab does not reach ${selector}`);
}

/**
 * @typedef {object} Hands
 * @property {(page: Page, selector: string) => Promise<void>} push
 * @property {(page: Page, name: string, value: string) => Promise<void>} pick A radio button.
 * @property {(page: Page, name: string, text: string) => Promise<void>} write
 * @property {(page: Page, col: number, rank: number, rows: number) => Promise<void>} square
 */

/** @type {Hands} */
const mouse = {
  push: (page, selector) => page.locator(selector).click(),
  pick: (page, name, value) => page.locator(`[name=${name}][value=${value}]`).check(),
  write: (page, name, text) => field(page, name).fill(text),
  async square(page, col, rank, rows) {
    const picture = page.locator(".stage svg");
    await picture.scrollIntoViewIfNeeded();
    const { x, y } = await picture.evaluate(
      (svg, [x, y]) =>
        new DOMPoint(x, y).matrixTransform(/** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? {}).toJSON(),
      [col * 100 + 50, (rows - rank) * 100 + 50],
    );
    await page.mouse.click(x, y);
  },
};

/** @type {Hands} */
const keyboard = {
  async push(page, selector) {
    await tabTo(page, selector);
    await page.keyboard.press("Space");
  },
  async pick(page, name, value) {
    await tabTo(page, `[name=${name}]`);
    while (!(await page.locator(`[name=${name}][value=${value}]`).isChecked()))
      await page.keyboard.press("ArrowRight");
  },
  async write(page, name, text) {
    await tabTo(page, `[name=${name}]`);
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(text);
  },
  async square(page, col, rank) {
    await tabTo(page, ".stage");
    await page.keyboard.press("ArrowLeft");
    const [file, from] = `${await page.locator(".voice").textContent()}`;
    const [right, up] = [col - "abcdefgh".indexOf(file), rank - Number(from)];
    for (let it = 0; it < Math.abs(right); it++)
      await page.keyboard.press(right > 0 ? "ArrowRight" : "ArrowLeft");
    for (let it = 0; it < Math.abs(up); it++) await page.keyboard.press(up > 0 ? "ArrowUp" : "ArrowDown");
    await page.keyboard.press("Enter");
  },
};

/** @type {(page: Page, hands: Hands, squares: string, rows: number) => Promise<void>} */
async function choose(page, hands, squares, rows) {
  for (const [file, rank] of squares.split(" ")) {
    await settled(page);
    await hands.square(page, "abcdefgh".indexOf(file), Number(rank), rows);
  }
}

/** @type {(page: Page, hands: Hands, kind: string) => Promise<Buffer>} */
async function save(page, hands, kind) {
  await settled(page);
  const [file] = await Promise.all([page.waitForEvent("download"), hands.push(page, `[name=save-${kind}]`)]);
  return readFileSync(await file.path());
}

/** @type {(certificate: Buffer) => string} */
function verified(certificate) {
  writeFileSync(join(book.folder, "proof.json"), certificate);
  const { status, stdout, stderr } = book.run(["verify", "proof.json"]);
  assert.equal(status, 0, stderr);
  return stdout;
}

const phone = { viewport: { width: 360, height: 740 } };
/** @type {[string, () => Promise<string>, Hands, import("./support.js").Options][]} */
const ways = [
  ["from a disk by mouse", async () => onDisk, mouse, {}],
  [
    "from a disk by keyboard, on a dark phone",
    async () => onDisk,
    keyboard,
    { ...phone, colorScheme: "dark" },
  ],
  ["under a sub-path by keyboard", served, keyboard, {}],
  ["under a sub-path by mouse, on a phone", served, mouse, phone],
];

for (const [way, address, hands, options] of ways) {
  browse(
    `checking, asking and saving ${way}`,
    async (page) => {
      await page.goto(await address());
      await hands.write(page, "text", FAULTY);
      await shows(outcome(page), "Not a knight's tour");
      await shows(findings(page), "b1 to c2, is not a knight's move");
      await hands.write(page, "text", TURNED);
      await shows(outcome(page), "The gallery has it: The <small> tour, turned a quarter clockwise.");
      assert.equal(await outcome(page).locator("a").getAttribute("href"), "gallery/small.html");
      await assertUsable(page);

      await hands.push(page, "[name=clear]");
      await hands.write(page, "board", ".../.X./...");
      await choose(page, hands, "a1 c2 a3", 3);
      await shows(outcome(page), "3 of 8 squares");
      assert.equal(await page.locator(".offer").count(), 1);
      await hands.push(page, "[name=undo]");
      await choose(page, hands, "a3 b1 c3 a2 c1 b3", 3);
      await shows(outcome(page), /It is closed\. The gallery does not have it/);

      await hands.pick(page, "job", "ask");
      await hands.write(page, "rows", "5");
      await hands.write(page, "cols", "5");
      await shows(findings(page), "1,728 numbered");
      await hands.pick(page, "tool", "start");
      await choose(page, hands, "a2", 5);
      await shows(outcome(page), /Impossible.*starts on a2/);
      assert.ok((await findings(page).locator(".sketch svg").count()) > 1);
      await assertUsable(page);
      assert.match(
        verified(await save(page, hands, "certificate")),
        /has no knight's tour that starts on a2/,
      );
      await hands.pick(page, "tool", "holes");
      await choose(page, hands, "a1", 5);
      await shows(outcome(page), "A knight's tour of the 5×5 board without a1");

      await hands.push(page, ".switches [value=sums]");
      const svg = `${await save(page, hands, "svg")}`;
      assert.equal(svg.match(/<desc>[^<]*/)?.[0], `<desc>${await page.locator(".stage desc").innerHTML()}`);
      assert.match(svg, /adds? up|sums/i);
      assert.equal((await save(page, hands, "png")).subarray(1, 4).toString(), "PNG");
      const text = `${await save(page, hands, "text")}`;
      assert.equal(book.run(["grade", "-", "--start", "a2"], text).status, 0, text);

      const picture = await page.locator(".stage desc").textContent();
      const link = page.url();
      await page.goto("about:blank");
      await page.goto(link);
      await settled(page);
      assert.equal(await page.locator(".stage desc").textContent(), picture);
      assert.equal(await field(page, "text").inputValue(), "a1 c2 a3 b1 c3 a2 c1 b3");
    },
    options,
  );
}

browse("saved YAML puts the tour in a book's gallery", async (page) => {
  await page.goto(`${onDisk}#v=1&job=ask&rows=4&cols=5&wrap=cols&holes=b2&seed=3`);
  const [yaml, text] = [await save(page, mouse, "yaml"), await save(page, mouse, "text")];
  const other = new Book(here("workbench"));
  writeFileSync(join(other.folder, "content/saved.yaml"), yaml);
  await page.goto(other.build().url("workbench.html"));
  await field(page, "text").fill(`${text}`);
  await shows(outcome(page), /cylinder.*The gallery has it: Tour \w+, unchanged/);
});

browse("a hidden tour is not in the gallery", async (page) => {
  await page.goto(onDisk);
  await field(page, "text").fill(FIVE);
  await shows(outcome(page), "The gallery does not have it");
});

browse("files are dropped or opened as people save them", async (page) => {
  await page.goto(onDisk);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "tours.txt"));
    return transfer;
  }, `${FIVE}\n\nand then\n\n${FAULTY}`);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await shows(outcome(page), "5×5");
  await field(page, "answer").selectOption("2");
  await page.reload();
  await shows(outcome(page), "Not a knight's tour");

  /** @type {(buffer: Buffer) => Promise<void>} */
  const open = (buffer) => page.setInputFiles("[type=file]", { name: "a.txt", mimeType: "", buffer });
  await open(Buffer.from(`\ufeff${TURNED}\r\n`, "utf16le"));
  await shows(outcome(page), "4×3");
  await open(Buffer.from("PK\x03\x04\0\0"));
  await shows(outcome(page), "a.txt is not plain text");
  await field(page, "text").fill("<img src=x onerror=alert(1)>");
  await shows(findings(page), "no tour was found");
});

browse("a cancelled search or count is undecided, and the next one works", async (page) => {
  // No small board is sure to stay hard, so this search is kept from the worker.
  await page.addInitScript(`{
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (it) { /solve.*9x6/.test(it) || postMessage.call(this, it); };
  }`);
  await page.goto(`${onDisk}#v=1&job=ask&rows=9`);
  await press(page, "Cancel");
  await shows(outcome(page), "Undecided. The search was cancelled.");
  await page.goto(`${onDisk}#v=1&job=ask&rows=8&cols=8`);
  await press(page, "Count for a minute");
  await press(page, "Cancel the count");
  await shows(findings(page), "Undecided.");
  const first = await page.locator(".stage").innerHTML();
  await press(page, "Another tour");
  await settled(page);
  assert.notEqual(await page.locator(".stage").innerHTML(), first);
});

browse("a search that runs out of time is undecided", async (page) => {
  await page.goto(onDisk);
  const replies = await page.evaluate(`{
    const engine = new TourEngine();
    Promise.all([engine.count({scope: {board: "8x8", magic: "rows"}, seconds: 1}), engine.count({scope: {board: "3x4"}})])
  }`);
  assert.deepEqual(replies[0], { result: "undecided", reason: "The time limit of 1s ran out." });
  assert.equal(replies[1].counts[0].count, "16");
});

browse("links of the first format still open", async (page) => {
  const lines = readFileSync(here("../fixtures/format-1/workbench-links.txt"), "utf8").trim();
  for (const [link, words] of lines.split(/\r?\n/).map((line) => line.split("\t"))) {
    await page.goto(onDisk + link);
    await shows(outcome(page), words);
  }
});

browse("a damaged or later link says what is wrong", async (page) => {
  await page.goto(`${onDisk}#v=1&job=ask&piece=dragon`);
  await shows(outcome(page), /A field needs changing.*dragon/);
  await page.goto(`${onDisk}#v=2&text=a1`);
  await shows(outcome(page), "newer workbench");
  assert.match(page.url(), /v=2/);
  await page.goto(`${onDisk}#v=1&job=ask&magic=semi`);
  await shows(outcome(page), "no key magic");
  await page.goto(`${onDisk}#job=ask&rows=7`);
  await shows(outcome(page), "must have v=1");
});

browse("a verdict is taken down when the next is slow to come", async (page) => {
  await page.goto(`${onDisk}#v=1&job=ask&rows=4&cols=4`);
  await shows(outcome(page), "Impossible");
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await page.getByLabel("Rows").fill("5");
  await shows(outcome(page), "Working");
  assert.equal(await page.locator("[name=save-certificate]").getAttribute("aria-disabled"), "true");
});

browse("other pages link to the workbench, and load none of the engine", async (page) => {
  /** @type {string[]} */
  const asked = [];
  const site = await host(book, (path) => asked.push(path));
  for (const name of ["index", "claims", "search", "gallery/index", "gallery/small"])
    await page.goto(`${site}${name}.html`, { waitUntil: "networkidle" });
  assert.deepEqual(
    asked.filter((it) => /engine|tours\.js|workbench/.test(it)),
    [],
  );
  await page.getByRole("link", { name: "Workbench" }).click();
  await shows(outcome(page), "Paste a tour");
  assert.ok(asked.includes("tourbook/engine-module.js"));
});

browse(
  "without scripts, the workbench says what it needs",
  async (page) => {
    await page.goto(onDisk);
    assert.match(await page.locator("main").innerText(), /needs JavaScript/);
    assert.equal(await field(page, "text").isVisible(), false);
  },
  { javaScriptEnabled: false },
);
