// The schema, as a JSON Schema validator reads it. This needs no browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Ajv } from "ajv";
import { parse } from "yaml";
import { here, TOURBOOK } from "./places.js";

const schema = JSON.parse(execFileSync(TOURBOOK, ["schema"], { encoding: "utf8" }));
const accepts = new Ajv({ allowUnionTypes: true }).compile(schema);

for (const folder of ["../../content", "../../src/cli/starter", "../fixtures", "book"]) {
  test(`the schema accepts the books in ${folder}`, () => {
    const names = readdirSync(here(folder), { recursive: true, encoding: "utf8" });
    const books = names.filter((name) => name.endsWith(".yaml"));
    assert.ok(books.length > 0);
    for (const name of books) {
      const isValid = accepts(parse(readFileSync(join(here(folder), name), "utf8")));
      assert.ok(isValid, `${name}: ${JSON.stringify(accepts.errors)}`);
    }
  });
}

test("the schema rejects unknown and empty keys at every depth", () => {
  for (const text of [
    "claim: {}",
    "book: {name: Mine}",
    "claims: {a: {board: 4x4, open: true}}",
    "claims: {a: {board: }}",
    "claims: {a: {proof: [colour, {cuts: b2}]}}",
    "claims: {Not An Id: {board: 4x4}}",
    "tours: {a: {find: {board: 5x5, count: 1}}}",
    "collections: {a: {all: {boards: 5x5}}}",
  ]) {
    assert.equal(accepts(parse(text)), false, text);
  }
});
