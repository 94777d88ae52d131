// Every kind of page of the project's own book.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { assertUsable, Book, browse, here, shows } from "./support.js";

const book = new Book(here("../../content")).build();
const top = readdirSync(join(book.folder, "output/html")).filter((name) => name.endsWith(".html"));
const tours = ["index", "beverley", "kumar-4x18", "legendre-stuck", "magic-16x16"];

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  for (const width of [360, 1280]) {
    browse(
      `no page fails axe-core or overflows, ${colorScheme} at ${width} px`,
      async (page) => {
        for (const name of [...top, ...tours.map((id) => `gallery/${id}.html`)]) {
          await page.goto(book.url(name));
          await assertUsable(page);
        }
      },
      { colorScheme, viewport: { width, height: 800 } },
    );
  }
}

browse("the Ponder This box can be answered", async (page) => {
  await page.goto(book.url("four-rows.html"));
  for (const [part, text] of ["none", "all N except 1, 2 and 4"].entries()) {
    const box = page.locator("#puzzle-ponder-this .question").nth(part);
    await box.getByLabel("Your answer").pressSequentially(`${text}\n`);
    await shows(box.getByRole("status"), /^Correct/);
  }
});
