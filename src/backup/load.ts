import type { ClientBase, Pool } from "pg";
import {
  applyNext,
  inTransaction,
  type Migration,
  migrationsNamed,
  readMigrations,
} from "../database/migrate.js";
import { SERVER_NAME } from "../database/open.js";
import type { Snapshot } from "./snapshot.js";
import { listTables } from "./tables.js";

const SCRATCH = "assent_restore";

/**
 * Loads a snapshot into a database that has no data, whole or not at all, and returns its rows'
 * count. `amend` is a statement to run on the loaded rows before they commit.
 */
export function loadSnapshot(pool: Pool, snapshot: Snapshot, amend?: string): Promise<number> {
  const migrations = readMigrations();
  const applied = migrationsNamed(snapshot.migrations, migrations);
  const later = migrations.filter((migration) => !applied.includes(migration));

  return inTransaction(pool, async (client) => {
    // This also takes the lock that a starting server waits for.
    while (await applyNext(client, migrations));
    const tables = await listTables(client, migrations);
    await requireUnused(client, tables);
    const count = await (later.length === 0
      ? insertChunks(client, tables, snapshot)
      : insertOlder(client, tables, snapshot, applied, later));
    if (amend) await client.query(amend);
    await client.query(`ANALYZE ${tables.map((table) => `"${table}"`).join(", ")}`);
    return count;
  });
}

async function requireUnused(client: ClientBase, tables: string[]): Promise<void> {
  // Its one row is there from the first migration on.
  for (const table of tables.filter((name) => name !== "instance")) {
    const { rowCount } = await client.query(`SELECT FROM "${table}" LIMIT 1`);
    if (rowCount) throw new Error(`the target is not empty: it has ${table}. Use a new database`);
  }
  // A server would go on with the hash key that it has read, and so mistake every restored call.
  const { rowCount } = await client.query(
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1",
    [SERVER_NAME],
  );
  if (rowCount) throw new Error("a server is running on the target. Stop it first");
}

function insertChunks(client: ClientBase, tables: string[], { chunks }: Snapshot) {
  return refill(client, tables, async () => {
    let total = 0;
    for await (const { table, count, rows } of chunks) {
      if (!tables.includes(table))
        throw new Error("it has a table that its migrations do not make");
      await client.query(
        `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1)`,
        [rows],
      );
      total += count;
    }
    return total;
  });
}

/** Rebuilds an older version's tables in a schema of their own, migrates them, and copies them. */
async function insertOlder(
  client: ClientBase,
  tables: string[],
  snapshot: Snapshot,
  applied: Migration[],
  later: Migration[],
): Promise<number> {
  await client.query(`CREATE SCHEMA ${SCRATCH}; SET LOCAL search_path TO ${SCRATCH}`);
  for (const { sql } of applied) await client.query(sql);
  const count = await insertChunks(client, await listTables(client, applied), snapshot);
  for (const { sql } of later) await client.query(sql);
  await client.query("SET LOCAL search_path TO DEFAULT");

  await refill(client, tables, async () => {
    for (const table of tables) {
      await client.query(`
        INSERT INTO "${table}" SELECT copy.*
        FROM ${SCRATCH}."${table}" AS t, json_populate_record(NULL::"${table}", to_json(t.*)) AS copy`);
    }
  });
  await client.query(`DROP SCHEMA ${SCRATCH} CASCADE`);
  return count;
}

/** Replaces the tables' rows. Triggers are off meanwhile: what they wrote is among the rows. */
async function refill<T>(client: ClientBase, tables: string[], fill: () => Promise<T>) {
  const triggers = (action: string) =>
    client.query(tables.map((table) => `ALTER TABLE "${table}" ${action} TRIGGER USER`).join(";"));
  await triggers("DISABLE");
  await client.query(`TRUNCATE ${tables.map((table) => `"${table}"`).join(", ")}`);
  const result = await fill();
  await triggers("ENABLE");
  return result;
}
