// Where the tests find the project and its executable.

import { fileURLToPath } from "node:url";

/** @param {string} path From this folder. */
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const TOURBOOK = process.env.TOURBOOK ?? here("../../target/debug/tourbook");
