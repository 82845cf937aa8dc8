import { readdirSync, readFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as wasm from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readMigrations } from "../../src/database/migrate.ts";
import { packagePath } from "../../src/package-path.ts";

const files = readdirSync(packagePath("prisma"))
  .filter((name) => name.endsWith(".prisma"))
  .map((path) => ({ path, content: readFileSync(packagePath(`prisma/${path}`), "utf8") }));

let database;
beforeAll(async () => {
  const bytes = readFileSync(
    packagePath("node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm"),
  );
  const { instance } = await WebAssembly.instantiate(bytes, { "./schema_engine_bg.js": wasm });
  wasm.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  database = await PGlite.create();
  for (const { sql } of readMigrations()) await database.exec(sql);
});
afterAll(() => database.close());

/** The SQL that Prisma would run to bring the migrated database to the schema. */
async function drift() {
  const engine = await wasm.SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database)),
  );
  const { stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout.trim();
}

test("the migrations build exactly the Prisma schema", async () => {
  expect(await drift()).toBe("-- This is an empty migration.");
});

test("the comparison notices a column that the migrations lack", async () => {
  await database.exec("ALTER TABLE calls DROP COLUMN summary");
  expect(await drift()).toMatch(/ADD COLUMN\s+"summary"/);
});
