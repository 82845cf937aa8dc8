import { existsSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { Pool } from "pg";
import { startEngine } from "../database/embedded/engine.js";
import { markMoved } from "../database/embedded/moved.js";
import { migrationsNamed } from "../database/migrate.js";
import { openPool } from "../database/open.js";
import { withSnapshot } from "./dump.js";
import { readBackup, writeBackup } from "./file.js";
import { loadSnapshot } from "./load.js";
import type { Snapshot } from "./snapshot.js";

/** A PostgreSQL server if there is a URL, or else the data folder's embedded database. */
export interface Place {
  data: string;
  databaseUrl: string | undefined;
}

// Each operation resolves with how many rows it copied.

export const backUp = (source: Place, path: string): Promise<number> =>
  read(source, (snapshot) => writeBackup(path, snapshot));

/** An approval may have been used since the backup, and would release its call a second time. */
const ASK_AGAIN = `
  UPDATE calls SET status = 'pending', reason = ask_reason,
    resolution = NULL, resolved_by = NULL, resolved_at = NULL
  WHERE status = 'approved'`;

export async function restore(path: string, target: Place, keepApprovals = false): Promise<number> {
  // Read through once, so that a bad file is refused before the target is so much as created.
  const { migrations, chunks } = await readBackup(path);
  migrationsNamed(migrations);
  await finished(Readable.from(chunks).resume());
  return withPool(target, async (pool) =>
    loadSnapshot(pool, await readBackup(path), keepApprovals ? undefined : ASK_AGAIN),
  );
}

export const move = (source: Place, target: Place): Promise<number> =>
  read(source, async (snapshot) => {
    const count = await withPool(target, (pool) => loadSnapshot(pool, snapshot));
    markMoved(source.data);
    return count;
  });

async function read<T>(source: Place, use: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  // Opening it would create it, and a mistyped folder would give an empty backup.
  if (!source.databaseUrl && !existsSync(join(source.data, "database"))) {
    throw new Error(`there is no embedded database in ${source.data}. Name its folder with --data`);
  }
  return withPool(source, (pool) => withSnapshot(pool, use));
}

export async function withPool<T>({ data, databaseUrl }: Place, use: (pool: Pool) => Promise<T>) {
  const source = databaseUrl ?? startEngine(data);
  const pool = openPool(source, { application_name: "assent data" });
  try {
    return await use(pool);
  } finally {
    await pool.end();
    if (typeof source !== "string") await source.close();
  }
}
