import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Book, browse, hop, shows, TOURBOOK } from "./support.js";

browse("`serve` reloads the page after an edit, and its boards still work", async (page) => {
  const content = join(new Book().folder, "content");
  const server = spawn(TOURBOOK, ["serve", content, "--port", "0"], {
    cwd: join(content, ".."),
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  try {
    let address;
    for await (const line of createInterface(server.stdout)) {
      address = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
      if (address) break;
    }
    await page.goto(`${address}play.html`);
    await shows(page.locator("main"), "A quokka");
    appendFileSync(join(content, "play.md"), "\nNor can a wombat.\n");
    await shows(page.locator("main"), "Nor can a wombat.");
    await page.waitForLoadState();
    await hop(page.locator("#practice-free"), "a1 b3");
    await shows(page.locator("#practice-free .tally"), "2 of 25");
  } finally {
    await page.goto("about:blank");
    server.kill();
    await ended;
  }
});
