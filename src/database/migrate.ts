import { hash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ClientBase, Pool } from "pg";
import { packagePath } from "../package-path.js";

/** Prisma's own lock and table, so that `prisma migrate deploy` agrees with what is done here. */
const LOCK = 72707369;
const HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY,
    checksum VARCHAR(64) NOT NULL,
    finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL,
    logs TEXT,
    rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

export interface Migration {
  name: string;
  sql: string;
}

export function readMigrations(): Migration[] {
  const folder = packagePath("prisma/migrations");
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .toSorted()
    .map((name) => ({ name, sql: readFileSync(join(folder, name, "migration.sql"), "utf8") }));
}

/** The migrations that have these names. A name that is not known comes from a newer version. */
export function migrationsNamed(names: string[], migrations = readMigrations()): Migration[] {
  const unknown = names.find((name) => !migrations.some((known) => known.name === name));
  if (unknown === undefined) return migrations.filter(({ name }) => names.includes(name));
  throw new Error(
    `it was written by a newer version of Assent (migration ${unknown}). Upgrade, or restore a backup made by this version`,
  );
}

export async function appliedMigrations(client: ClientBase, migrations = readMigrations()) {
  const { rows } = await client.query<{ name: string }>(
    "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  return migrationsNamed(
    rows.map(({ name }) => name),
    migrations,
  );
}

/** Applies the migrations that the database lacks, one transaction each. */
export async function migrate(pool: Pool, migrations = readMigrations()): Promise<void> {
  while (await inTransaction(pool, (client) => applyNext(client, migrations)));
}

export async function inTransaction<T>(pool: Pool, work: (client: ClientBase) => Promise<T>) {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    const result = await work(client);
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    client.release(true); // Ending the connection rolls back.
    throw error;
  }
}

/** Applies one migration in the caller's transaction. Returns whether there was one to apply. */
export async function applyNext(client: ClientBase, migrations: Migration[]): Promise<boolean> {
  // The lock belongs to the transaction: a pooler could leave a session's lock held.
  await client.query(`SELECT pg_advisory_xact_lock(${LOCK}); ${HISTORY}`);
  const applied = await appliedMigrations(client, migrations);
  const next = migrations.find((migration) => !applied.includes(migration));
  if (!next) return false;
  await client.query(next.sql);
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, finished_at, migration_name, applied_steps_count)
     VALUES ($1, $2, now(), $3, 1)`,
    [randomUUID(), hash("sha256", next.sql), next.name],
  );
  return true;
}
