// The WebAssembly module against the command. The texts are those of the fixtures and, if `cargo test` has run
// with the same $TOURBOOK_SAMPLES, all that its tests gave to `grade`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { gunzipSync } from "node:zlib";
import { here, TOURBOOK } from "./places.js";

/** @typedef {Record<string, string>} Scope */

const { instance } = await WebAssembly.instantiate(
  gunzipSync(readFileSync(here("../../src/engine/wasm/engine.wasm.gz"))),
);
const engine = /** @type {{memory: WebAssembly.Memory} & Record<string, (length?: number) => number>} */ (
  instance.exports
);
const DOCUMENT = /<\/|<br|"nbformat"|\0/i;
const KEYS = "board holes piece wrap start end clues symmetry magic pairs rule where links coords".split(" ");

/** @param {object} request */
function ask(request) {
  const bytes = Buffer.from(JSON.stringify(request));
  const room = engine.room(bytes.length);
  bytes.copy(Buffer.from(engine.memory.buffer), room);
  const reply = engine.run();
  return JSON.parse(Buffer.from(engine.memory.buffer, reply, engine.length()).toString());
}

/** @param {string[]} args */
function command(args, cwd = ".") {
  const { stdout } = spawnSync(TOURBOOK, [...args, "--json"], { cwd, encoding: "utf8", maxBuffer: 2 ** 30 });
  return stdout ? JSON.parse(stdout) : null;
}

/** @param {Scope} scope */
const flagsOf = (scope) =>
  Object.entries(scope).map(([key, text]) =>
    key === "closed" ? (text === "true" ? "--closed" : "--not-closed") : `--${key}=${text}`,
  );

/**
 * The flags of a command line that describe tours.
 * @param {string} line
 */
function rulesOf(line) {
  const words = line.split(/\s+/).flatMap((word) => word.split(/(?<=^--[a-z]+)=/));
  /** @type {Scope} */
  const scope = {};
  for (const [index, word] of words.entries()) {
    if (word.startsWith("--") && KEYS.includes(word.slice(2))) scope[word.slice(2)] = words[index + 1];
    if (/^--(not-)?closed$/.test(word)) scope.closed = `${word === "--closed"}`;
  }
  return JSON.stringify([scope, words.includes("--allow-stuck")]);
}

/** @param {string} name */
const fixture = (name) => readFileSync(here(`../fixtures/${name}`), "utf8").replaceAll("\r", "");

function samples() {
  const outputs = fixture("outputs.txt")
    .split(/\n@@ .*\n/)
    .slice(1);
  // Answers that unit tests spell out.
  const literals = ["notation", "grade"].flatMap((name) => {
    const source = readFileSync(here(`../../src/${name}/tests.rs`), "utf8");
    const texts = [...source.matchAll(/"(?:[^"\\\n]|\\[nrt"\\])*"/g)].map(([it]) => JSON.parse(it));
    return texts.filter((it) => /\d/.test(it));
  });
  /** @type {[string, string[]][]} */
  const runs = [
    ["--board 5x5", outputs],
    ["--board 5x5 --rule warnsdorff --allow-stuck", outputs],
    ["--board 3x4", literals],
    ["", [...outputs, ...literals]],
  ];
  const folder = process.env.TOURBOOK_SAMPLES;
  for (const name of folder ? readdirSync(folder) : [])
    runs.push(JSON.parse(readFileSync(join(`${folder}`, name), "utf8")));
  /** @type {Map<string, Set<string>>} */
  const byRules = new Map();
  for (const [line, texts] of runs) {
    const rules = rulesOf(line);
    byRules.set(rules, new Set([...(byRules.get(rules) ?? []), ...texts]));
  }
  return byRules;
}

test("every sample in plain text gets the command's mark", (context) => {
  const differing = [];
  let [compared, documents] = [0, 0];
  for (const [rules, set] of samples()) {
    const [typed, allow_stuck] = JSON.parse(rules);
    const { coords, ...scope } = typed;
    const [texts, folder] = [[...set], mkdtempSync(join(tmpdir(), "samples"))];
    for (const [index, text] of texts.entries()) writeFileSync(join(folder, `${index}`), text);
    const report = command(
      ["grade", ".", ...flagsOf(typed), ...(allow_stuck ? ["--allow-stuck"] : [])],
      folder,
    );
    rmSync(folder, { recursive: true });
    // Some tests give bad flags on purpose.
    if (!report) continue;
    const expected = texts.map(() => /** @type {{verdict: string}[]} */ ([]));
    for (const { file, answer, same_as, ...mark } of report.answers)
      expected[file.match(/\d+$/)[0]].push(mark);
    for (const [index, text] of texts.entries()) {
      const { marks } = ask({ check: { text, scope, coords, allow_stuck, view: index % 10 ? null : {} } });
      if (
        DOCUMENT.test(text) ||
        /file's format|binary data|zip archive/.test(JSON.stringify(expected[index]))
      ) {
        // A page may decline a document, but never contradicts the command.
        const verdicts = expected[index].map((it) => it.verdict);
        for (const { verdict } of marks)
          if (![...verdicts, "unreadable"].includes(verdict)) differing.push([rules, text, marks]);
        documents++;
      } else {
        if (!isDeepStrictEqual(marks, expected[index])) differing.push([rules, text, marks]);
        compared++;
      }
    }
  }
  context.diagnostic(`${compared} texts, and ${documents} documents`);
  assert.deepEqual(
    differing.map((it) => JSON.stringify(it).slice(0, 2000)),
    [],
  );
  assert.ok(compared > 300, `only ${compared} texts`);
});

test("every sample value is read as the command's tests have it", () => {
  for (const section of fixture("values.txt").split("\n## ").slice(1)) {
    const [heading, ...cases] = section.trim().split("\n");
    const [kind, keys, counting] = heading.split(" | ");
    const [board, ...others] = keys.split(" ");
    const subject = {
      kind: kind === "length" ? "number" : kind,
      about: { board: board.replace("N", "9"), ...Object.fromEntries(others.map((it) => it.split("="))) },
      family: board.includes("N") ? board : undefined,
      counting,
      counts_squares: kind === "length",
    };
    const anyValue = { truth: "true", squares: "a1", table: "1: 1" }[kind] ?? "1";
    for (const [typed, value] of cases.map((it) => it.split(" ==> "))) {
      const text = typed.replaceAll("\\n", "\n").replaceAll("\\r", "\r").replaceAll("\\t", "\t");
      const isRefused = value.startsWith("!");
      const reply = ask({
        check: { text, key: { value: { ...subject, equals: isRefused ? anyValue : value } } },
      });
      assert.equal(reply.marks?.[0].verdict ?? reply.error, isRefused ? "unreadable" : "correct", typed);
    }
  }
});

test("with 32 bits, searches and counts agree with the command's", () => {
  /** @type {Scope[]} */
  const kinds = [
    {},
    { closed: "true" },
    { start: "b1" },
    { holes: "a1", closed: "false" },
    { wrap: "cols" },
    { piece: "king", closed: "true" },
  ];
  const scopes = ["3x4", "4x4", "3x7", "4x5", "5x5"].flatMap((board) =>
    kinds.map((it) => ({ board, ...it })),
  );
  for (const { board, ...keys } of [...scopes, { board: "6x7", closed: "true" }, { board: "3x80" }]) {
    const [scope, flags] = [{ board, ...keys }, [board, ...flagsOf(keys)]];
    const [solved, found] = [ask({ solve: { scope, seed: 7 } }), command(["solve", ...flags, "--seed=7"])];
    assert.deepEqual([solved.result, solved.moves], [found.result, found.tour?.join(" ")], `${flags}`);
    const { counts } = command(["count", ...flags]);
    for (const { counting, count } of ask({ count: { scope } }).counts)
      assert.equal(count.replaceAll(",", ""), counts[counting], `${flags}`);
  }
});
