import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadCatalog } from "../../dist/catalog/load.js";
import { CatalogError } from "../../dist/catalog/problem.js";
import { folderWith } from "../support/files.ts";
import { damagedFile } from "./catalog-files.ts";
import { effort, randomFor, seed, timeout } from "./seed.ts";
import { anyValue } from "./values.ts";

/** What JavaScript says of a fault in a program, which tells a catalogue's author nothing. */
const INTERNAL =
  /Cannot (read|convert|destructure|use 'in')|is not (a function|iterable|defined)|call stack|\[object |\.js:\d/;

function requireClear(error, path) {
  if (!(error instanceof CatalogError)) throw error;
  for (const problem of error.problems) {
    if (!problem.startsWith(`${path}:`)) throw new Error(`No file is named in: ${problem}`);
    if (INTERNAL.test(problem)) throw new Error(`Not meant for a person: ${problem}`);
  }
  if (/\p{Cc}/u.test(error.message.replaceAll("\n", ""))) throw new Error("A control character");
}

async function requireUsable(catalog, random) {
  for (const tool of catalog.tools) {
    expect(tool.name).toMatch(/^[\w.-]{1,128}$/);
    expect(tool.grantable && tool.destructive).toBe(false);
    const filled = Object.fromEntries(tool.argumentNames.map((name) => [name, anyValue(random)]));
    const calls = [{}, filled, { a: anyValue(random) }].map((input) => ({
      tool: tool.name,
      input,
    }));
    for (const { fault, writeWhen, destructiveWhen } of await catalog.inspect(calls)) {
      expect([typeof writeWhen, typeof destructiveWhen]).toEqual(["boolean", "boolean"]);
      expect(fault ?? "").not.toMatch(INTERNAL);
    }
  }
}

test(
  `a damaged catalogue gets a clear error, or loads and decides (seed ${seed})`,
  { timeout },
  async () => {
    const random = randomFor("catalogue");
    const folder = folderWith();
    const counts = { loaded: 0, refused: 0 };
    const faults = new Map();

    for (let left = 600 * effort; left > 0; left--) {
      const { name, text } = damagedFile(random);
      const path = join(folder, name);
      writeFileSync(path, text);
      await loadCatalog([path])
        .then(
          (catalog) => (counts.loaded++, requireUsable(catalog, random)),
          (error) => (counts.refused++, requireClear(error, path)),
        )
        .catch((error) => faults.set(error.message.slice(-40), `${error.message}\n${text}`));
    }
    expect([...faults.values()]).toEqual([]);
    expect(Math.min(counts.loaded, counts.refused)).toBeGreaterThan(50 * effort);
  },
);
