import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startEngine } from "../../dist/database/embedded/engine.js";
import { maintain, MAINTENANCE_MS } from "../../dist/database/embedded/maintenance.js";
import { openDatabase } from "../../dist/database/open.js";
import { folderWith } from "../support/files.ts";

const MB = 2 ** 20;
const data = folderWith();
let database;

beforeAll(async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  database = await openDatabase(startEngine(data), pino({ level: "silent" }));
});
afterAll(() => database.close().finally(vi.useRealTimers));

const sql = async (text) => (await database.pool.query(text)).rows;

/** PostgreSQL publishes its statistics at most once a second, which these tests do not wait for. */
const publishStatistics = () => sql("SELECT pg_stat_force_next_flush()");

function sizeOf(part) {
  const folder = join(data, "database", part);
  const names = readdirSync(folder, { recursive: true });
  return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}

test("maintenance runs by itself", async () => {
  await sql("CREATE TABLE timed AS SELECT generate_series(1, 5000) AS n");
  await publishStatistics();
  await vi.advanceTimersByTimeAsync(MAINTENANCE_MS);
  await expect
    .poll(() => sql("SELECT reltuples FROM pg_class WHERE relname = 'timed'"))
    .toEqual([{ reltuples: 5000 }]);
});

test.each([
  ["many small rows", "small", 8000, 1000],
  ["a few large rows", "large", 8, 1_000_000],
])("rewriting %s again and again does not grow the folder", async (_what, table, rows, bytes) => {
  await sql(`CREATE TABLE ${table} (body text)`);
  await sql(`ALTER TABLE ${table} ALTER body SET STORAGE EXTERNAL`);
  await sql(`INSERT INTO ${table} SELECT repeat('x', ${bytes}) FROM generate_series(1, ${rows})`);
  const before = sizeOf("base");

  // 120 MB in all.
  for (let round = 0; round < 15; round++) {
    await sql(`UPDATE ${table} SET body = reverse(body)`);
    await publishStatistics();
    await maintain(database.pool);
  }
  expect(sizeOf("base") - before).toBeLessThan(25 * MB);
  expect(sizeOf("pg_wal")).toBeLessThan(100 * MB);
});
