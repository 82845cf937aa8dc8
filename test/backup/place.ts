import { cpSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { withPool } from "../../dist/backup/operations.js";
import { assent } from "../support/cli.ts";
import { createDatabase, postgresUrl } from "../support/database.ts";
import { folderWith } from "../support/files.ts";
import { startServer } from "../support/server.ts";

/** A database with no tables, for one test: by default, of the kind that this run tests. */
export async function newPlace({ embedded = !postgresUrl } = {}) {
  const data = join(folderWith(), "data");
  if (embedded) {
    const empty = process.env.ASSENT_TEST_EMPTY_DATABASE;
    if (empty) cpSync(empty, join(data, "database"), { recursive: true });
    return { data, databaseUrl: undefined };
  }
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  return { data, databaseUrl: url };
}

export const newFile = () => join(folderWith(), "assent.backup");

/** Runs `assent data ...` on a place, or on a server's. */
export const dataCommand = ({ data, databaseUrl }, ...args) =>
  assent([
    "data",
    ...args,
    "--data",
    data,
    ...(databaseUrl ? ["--database-url", databaseUrl] : []),
  ]);

export async function serveFrom({ data, databaseUrl = null }, { env = {}, ...options } = {}) {
  const server = await startServer({ ...options, databaseUrl, env: { ...env, ASSENT_DATA: data } });
  onTestFinished(() => server.close());
  return server;
}

/** A hash of each table's rows, or null if it has none. It asks the database which tables there are. */
export const digestTables = (place) =>
  withPool(place, async (pool) => {
    await pool.query("SET TIME ZONE 'UTC'");
    const { rows: tables } = await pool.query(`
      SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace
        AND relkind IN ('r', 'S') AND relname <> '_prisma_migrations'`);
    const digests = {};
    for (const { relname } of tables) {
      const { rows } = await pool.query(`
        SELECT md5(string_agg(text, '' ORDER BY text COLLATE "C")) AS digest
        FROM (SELECT to_jsonb(t.*)::text AS text FROM "${relname}" AS t) AS texts`);
      digests[relname] = rows[0].digest;
    }
    return digests;
  });
