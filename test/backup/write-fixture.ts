// Run by scripts/write-fixture.js.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { format } from "prettier";
import { expect, test } from "vitest";
import { manifest } from "../../dist/manifest.js";
import { fixturesFolder } from "./fixtures.ts";
import { dataCommand, digestTables, newPlace } from "./place.ts";
import { storeSample } from "./sample.ts";

test(`write the fixture of version ${manifest.version}`, async () => {
  const place = await newPlace({ embedded: true });
  const sample = await storeSample(place);
  expect(Object.values(await digestTables(place))).not.toContain(null);

  const folder = join(fixturesFolder, manifest.version);
  mkdirSync(folder, { recursive: true });
  const backup = await dataCommand(place, "backup", join(folder, "assent.backup"), "--force");
  expect(backup).toMatchObject({ status: 0 });
  const json = await format(JSON.stringify(sample), { parser: "json", printWidth: 100 });
  writeFileSync(join(folder, "sample.json"), json);

  const tar = execFileSync("tar", ["-cf", "-", "-C", place.data, "database"], {
    maxBuffer: 2 ** 30,
  });
  // The widest window, since PostgreSQL's template databases repeat each other.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(join(folder, "database.tar.br"), brotliCompressSync(tar, { params }));
}, 600_000);
