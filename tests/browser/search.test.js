// The search page and the gallery's filter take numbers, sizes and punctuation as people type them.

import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Book, browse, shows } from "./support.js";

const book = new Book();
const files = {
  "a.md": `# Counts

## Five

There are {{ corner }} from a corner, as Beverley knew. The fewest exits come first.

## Large

It has 13,267,364,410,532 loops. Exits are fewest on 4×40, 14×4 and 4×5, and 3045 is no count.

\`\`\`claim
{says: 'No $4\\times 4$ tour exists.', board: 4x4, exists: false}
\`\`\`

\`\`\`claim
{says: It has 376., board: 3x8, count: 376, counting: undirected, expect: refuted}
\`\`\`

\`\`\`claim
{says: Three rows never close., board: 3xN, closed: true, exists: false, expect: refuted}
\`\`\`
`,
  "a.yaml": `claims:
  corner: {board: 5x5, start: a1, count: 304, counting: numbered}
collections:
  six: {all: {board: 6x6, closed: true, symmetry: quarter-turn}, counting: undirected}
tours:
  large: {find: {board: 8x8}}
`,
};
const content = join(book.folder, "content");
rmSync(content, { recursive: true });
mkdirSync(content);
for (const [name, text] of Object.entries(files)) writeFileSync(join(content, name), text);
book.build();

browse("search takes numbers, sizes, quotes and punctuation", async (page) => {
  /** @param {string} query */
  const titles = async (query) => {
    await page.goto(book.url(`search.html?${new URLSearchParams({ q: query })}`));
    await shows(page.getByRole("status"), /result|Nothing/);
    return page.locator(".hits a").allTextContents();
  };
  for (const query of ["13267364410532", "13,267,364,410,532", "13 267 364 410 532", "132673"]) {
    assert.deepEqual(await titles(query), ["Large"], query);
    assert.deepEqual(await page.locator("mark").allTextContents(), ["13,267,364,410,532"]);
  }
  for (const query of ['"Beverley"', "Beverley?", "“fewest exits”", "(beverley)"]) {
    assert.deepEqual(await titles(query), ["Five"], query);
  }
  assert.deepEqual(await titles("396"), ["It has 376."]);
  assert.deepEqual(await titles("3x10"), ["Three rows never close."]);
  for (const query of ["4 x 4", "4×4", "4 by 4"]) {
    assert.deepEqual(await titles(query), ["No 4×4 tour exists."], query);
  }
  const [first, second, ...rest] = await titles("304");
  assert.deepEqual([first, rest], ["Five", []]);
  assert.match(second, /5×5.*304/);
  assert.deepEqual(await titles("a+(b[\\"), []);
});

browse("the gallery tells a number from a size, and takes a size with either sign", async (page) => {
  for (const [query, count] of [
    ["q=Six 6", /^1 of/],
    ["q=6 × 6", /^10 of/],
    ["board=8×8", /^1 of/],
    ["board=8 X 8", /^1 of/],
  ]) {
    await page.goto(book.url(`gallery/index.html?${query}`));
    await shows(page.locator(".count"), count);
  }
});
