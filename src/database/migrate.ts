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

/** Applies the migrations that the database lacks, one transaction each. */
export async function migrate(pool: Pool, migrations = readMigrations()): Promise<void> {
  const client = await pool.connect();
  try {
    while (await applyNext(client, migrations));
    client.release();
  } catch (error) {
    client.release(true); // Ending the connection rolls back.
    throw error;
  }
}

async function applyNext(client: ClientBase, migrations: Migration[]): Promise<boolean> {
  // The lock belongs to the transaction: a pooler could leave a session's lock held.
  await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${LOCK}); ${HISTORY}`);
  const { rows } = await client.query<{ name: string }>(
    "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  const unknown = rows.find((row) => !migrations.some(({ name }) => name === row.name));
  if (unknown) {
    throw new Error(
      `it was written by a newer version of Assent (migration ${unknown.name}). Upgrade, or restore a backup made by this version`,
    );
  }
  const next = migrations.find(({ name }) => !rows.some((row) => row.name === name));
  if (next) {
    await client.query(next.sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, finished_at, migration_name, applied_steps_count)
       VALUES ($1, $2, now(), $3, 1)`,
      [randomUUID(), hash("sha256", next.sql), next.name],
    );
  }
  await client.query("COMMIT");
  return next !== undefined;
}
