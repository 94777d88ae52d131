import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertUsable, Book, browse, press, RING, shows } from "./support.js";

const book = new Book().build();

/** @param {import("./support.js").Page} page */
const names = (page) => page.locator(".cards .name").allTextContents();

browse("filters reach every page of the gallery, and are kept in the address", async (page) => {
  await page.goto(book.url("gallery/index.html"));
  const count = page.locator(".count");
  await shows(count, "Showing 1 to 60 of 108");
  await page.getByLabel("Board").selectOption("3x7");
  await shows(count, "104 of 108 tours");
  await press(page, "Show more");
  await shows(page.locator(".cards"), "Strips 104");
  assert.equal(new Set(await names(page)).size, 104);
  await page.getByRole("searchbox").fill("strips-103");
  await shows(count, "1 of 108");
  assert.match(page.url(), /\?board=3x7&q=strips-103$/);
  await page.reload();
  await shows(count, "1 of 108");
  assert.deepEqual(await names(page), ["Strips 103"]);
  assert.equal(await page.getByLabel("Board").inputValue(), "3x7");
  await assertUsable(page);
  await press(page, "Clear the filters");
  await shows(count, "Showing 1 to 60");
  await page.getByRole("radio", { name: "Closed" }).check();
  await shows(count, "2 of 108");
  assert.deepEqual(await names(page), ["Round the <b>ring</b>", "Rolled up"]);
});

browse("the gallery is ordered by year or by name, and takes any address", async (page) => {
  /** @type {(query: string, count: string) => Promise<string[]>} */
  const listed = async (query, count) => {
    await page.goto(book.url(`gallery/index.2.html?${query}`));
    await shows(page.locator(".count"), count);
    return names(page);
  };
  assert.deepEqual((await listed("q=x", "108 of")).slice(0, 2), ["Round the <b>ring</b>", "A dozen"]);
  const byName = await listed("sort=name", "108 of");
  assert.deepEqual(byName.slice(0, 5), [
    "A dozen",
    "Rolled up",
    "Round the <b>ring</b>",
    "Strips 1",
    "Strips 2",
  ]);
  for (const query of ["q=emile", "tag=a+%26+b", "symmetry=quarter-turn&board=3x3"]) {
    assert.deepEqual(await listed(query, "1 of 108"), ["Round the <b>ring</b>"]);
  }
  assert.deepEqual(await listed("author=%3Cimg%3E&magic=full&sort=odd", "No tour matches"), []);
  await page.goto(book.url("gallery/ring-tour.html"));
  await page.getByRole("link", { name: "Émile" }).click();
  await shows(page.locator(".count"), "1 of 108");
});

browse("the gallery is filtered by holes, joined edges and the piece", async (page) => {
  const own = new Book();
  writeFileSync(join(own.folder, "content/more.yaml"), "tours: {royal: {find: {board: 3x3, piece: king}}}");
  await page.goto(own.build().url("gallery/index.html"));
  /** @type {(choose: Promise<unknown>, title: string, query: string) => Promise<void>} */
  const leaves = async (choose, title, query) => {
    await choose;
    await shows(page.locator(".count"), "1 of 109");
    assert.deepEqual([await names(page), new URL(page.url()).search], [[title], query]);
    await press(page, "Clear the filters");
    await shows(page.locator(".count"), "Showing");
  };
  await shows(page.locator(".summary"), "3×3 · 1 hole");
  await leaves(page.getByRole("radio", { name: "Some" }).check(), "Round the <b>ring</b>", "?holes=some");
  await leaves(page.getByLabel("Joined edges").selectOption("cols"), "Rolled up", "?wrap=cols");
  await leaves(page.getByLabel("Piece").selectOption("king"), "Royal", "?piece=king");
  await page.goto(own.url("gallery/royal.html"));
  await leaves(page.getByRole("link", { name: "king" }).click(), "Royal", "?piece=king");
});

browse("a tour is stepped, scrubbed and played", async (page) => {
  await page.goto(book.url("play.html"));
  const figure = page.locator("#tour-twelve");
  const [readout, slider] = [figure.locator(".readout"), figure.getByRole("slider")];
  await press(figure, "Back");
  await shows(readout, "c3 11/12");
  await slider.press("Home");
  await slider.press("ArrowRight");
  await shows(readout, "c2 2/12");
  assert.deepEqual(await figure.locator(".live text").allTextContents(), ["1", "2"]);
  assert.equal(await figure.locator(".drawn").isVisible(), false);
  await figure.locator(".stage").click({ position: { x: 45, y: 30 } });
  await shows(readout, "a3 3/12");
  await page.keyboard.press("ArrowRight");
  await shows(readout, "b1 4/12");
  await press(figure, "Play");
  await shows(readout, "a2 12/12");
  assert.equal(await figure.locator(".drawn").isVisible(), true);
});

browse("a proof is stepped through", async (page) => {
  await page.goto(book.url("play.html"));
  const shown = page.locator(".steps > li:visible");
  assert.equal(await shown.count(), 4);
  await press(page, "Step through");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await shown.locator(".number").allTextContents(), ["2"]);
  await page.reload();
  assert.deepEqual(await shown.locator(".number").allTextContents(), ["2"]);
  await page.setViewportSize({ width: 1366, height: 500 });
  assert.ok(((await page.locator(".is-stepping").boundingBox())?.height ?? Infinity) < 500);
  await assertUsable(page);
  await press(page, "Show all steps");
  assert.equal(await shown.count(), 4);
});

browse(
  "a phone's menu closes after a choice, and a claim's details unfold",
  async (page) => {
    await page.goto(book.url("play.html"));
    await page.locator(".menu summary").click();
    await page.locator(".menu a[href^='#']").first().click();
    assert.equal(await page.locator(".menu nav").isVisible(), false);
    const certificate = page.locator(".result a[download]").first();
    assert.equal(await certificate.isVisible(), false);
    await page.locator(".result:has(a[download]) summary").first().click();
    assert.equal(await certificate.isVisible(), true);
    await assertUsable(page);
  },
  { viewport: { width: 360, height: 640 } },
);

browse("a tour's page switches overlays, and saves what it shows", async (page) => {
  await page.goto(book.url("gallery/ring-tour.html"));
  await page.getByLabel("Numbers").uncheck();
  await page.getByLabel("Sums").check();
  const sums = ["16", "8", "12", "10", "12", "14"];
  assert.deepEqual((await page.locator(".live text").allTextContents()).slice(0, 6), sums);
  /** @param {string} name */
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
    assert.match(download.suggestedFilename(), /^ring-tour\./);
    return readFileSync(await download.path());
  };
  const moves = `${await saved("Moves")}`;
  assert.equal(moves, `# tourbook format 1; board: 3x3; holes: b2\n${RING}\n`);
  assert.equal(book.run(["grade", "-"], moves).status, 0);
  assert.equal(book.run(["grade", "-", "--board", ".../.X./..."], `${await saved("Grid")}`).status, 0);
  const svg = `${await saved("SVG")}`;
  assert.ok(svg.includes(">16</text>") && svg.includes("xmlns=") && !svg.includes("class="), svg);
  const png = await saved("PNG");
  assert.equal(`${png.subarray(1, 4)}`, "PNG");
  assert.ok(png.readUInt32BE(16) > 500 && png.length > 10_000);
  await press(page, "Back");
  assert.match(`${await saved("SVG")}`, /<title>The first 7 of 8 steps\. From a1 to c1\.</);
  await press(page, "Forward");
  assert.match(`${await saved("SVG")}`, /<title>A closed knight/);
});

browse("paths with faults, and moves over an edge, can be played too", async (page) => {
  await page.goto(book.url("gallery/stray.html"));
  await page.getByLabel("Numbers").uncheck();
  assert.equal(await page.locator(".live path.s-alert").getAttribute("d"), "M150 50L250 50");
  await page.goto(book.url("gallery/rolled.html"));
  await press(page, "Back");
  assert.match(`${await page.locator(".live path.s-path").getAttribute("d")}`, /l/);
  assert.ok(await page.locator(".stage > svg > path.s-text").isVisible(), "the chevrons stay");
});

browse("search finds a section, and nothing that is hidden", async (page) => {
  await page.goto(book.url("gallery/twelve.html"));
  await page.getByRole("link", { name: "Search" }).click();
  const [input, status] = [page.getByRole("searchbox"), page.getByRole("status")];
  await input.fill("aardvark");
  await shows(status, "Nothing has all those words");
  await input.fill("no loop 4x4");
  await shows(page.locator(".hits"), "Proposition 1 · proved");
  await input.fill("CHESS quokka");
  await page.reload();
  await shows(status, "1 result.");
  await assertUsable(page);
  await page.getByRole("link", { name: "Quokkas" }).first().click();
  assert.equal(page.url(), book.url("play.html#quokkas"));
});

browse(
  "without JavaScript every tour can be reached, and no dead control is shown",
  async (page) => {
    await page.goto(book.url("gallery/index.html"));
    await page.getByRole("link", { name: "Page 2" }).click();
    await page.getByRole("link", { name: "Strips 104" }).click();
    await shows(page.locator(".images"), "Strips");
    for (const name of ["gallery/index", "gallery/twelve", "puzzles", "play"]) {
      await page.goto(book.url(`${name}.html`));
      assert.equal(await page.locator(":is(button, input, select):visible").count(), 0, name);
    }
    assert.ok(await page.getByText("Try it on paper, on 5×5, 6×6 or Ring.").isVisible());
  },
  { javaScriptEnabled: false },
);
