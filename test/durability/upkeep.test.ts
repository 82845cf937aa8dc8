import { afterAll, beforeAll, expect, test } from "vitest";
import { startEngine } from "../../dist/database/embedded/engine.js";
import { maintain } from "../../dist/database/embedded/maintenance.js";
import { openPool } from "../../dist/database/open.js";
import { folderWith } from "../support/files.ts";

let engine;
let pool;

beforeAll(async () => {
  engine = startEngine(folderWith());
  pool = openPool(engine, {});
  await pool.query("SELECT");
});
afterAll(() => pool.end().finally(engine.close));

const one = async (text) => (await pool.query(text)).rows[0];

test("a table is analysed each time that it has grown by more than a tenth", async () => {
  await pool.query("CREATE TABLE growing (n int)");
  const analyses = [];
  for (const added of [10_000, 100, 2000]) {
    await pool.query(`INSERT INTO growing SELECT generate_series(1, ${added})`);
    await pool.query("SELECT pg_stat_force_next_flush()");
    await maintain(pool);
    const { count } = await one("SELECT pg_stat_get_analyze_count('growing'::regclass) AS count");
    analyses.push(Number(count));
  }
  expect(analyses).toEqual([1, 1, 2]);
});

test("no transaction id grows old, in an idle table or in another database", async () => {
  const oldest = async () =>
    (await one("SELECT max(age(datfrozenxid)) AS age FROM pg_database")).age;
  await pool.query("CREATE TABLE idle AS SELECT 'kept' AS word");
  // In place of 150 and 50 million.
  await pool.query("SET vacuum_freeze_table_age = 100; SET vacuum_freeze_min_age = 10");

  for (let round = 0; round < 2; round++) {
    for (let n = 0; n < 200; n++) await pool.query("SELECT pg_current_xact_id()");
    expect(await oldest()).toBeGreaterThanOrEqual(200);
    await maintain(pool);
    expect(await oldest()).toBeLessThan(100);
  }
  expect(await one("SELECT word FROM idle")).toEqual({ word: "kept" });
});
