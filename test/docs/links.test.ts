import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package-path.ts";

const pages = ["", "docs/", "examples/"].flatMap((folder) =>
  readdirSync(packagePath(folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => folder + name),
);

const anchorsOf = (path) =>
  [...readFileSync(path, "utf8").matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("every link in %s leads somewhere", (page) => {
  const from = packagePath(page);
  const broken = [...readFileSync(from, "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)]
    .filter(([, file, anchor]) => {
      const path = file ? resolve(dirname(from), file) : from;
      return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
    })
    .map(([link]) => link);
  expect(broken).toEqual([]);
});
