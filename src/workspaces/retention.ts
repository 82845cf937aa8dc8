import { v7 as uuid } from "uuid";
import type { Database } from "../database/open.js";

const DAY_MS = 86_400_000;
const CHUNK = 5000;

export const retentionSweepMs = (days: number): number =>
  Math.min(Math.max((days * DAY_MS) / 10, 1000), 600_000);

/** Removes finished calls, events, and expired grants and keys, once they are `days` old. */
export async function removeOld({ pool }: Database, days: number, stop: AbortSignal) {
  const cutoff = new Date(Math.max(0, Date.now() - days * DAY_MS));
  // A call's id begins with its time, so the primary key finds the old ones.
  const firstKept = uuid({ msecs: cutoff.getTime() });

  /** In chunks, so that no lock, and no turn of the embedded database, is held for long. */
  async function remove(table: string, ids: string, values: unknown[]): Promise<void> {
    const statement = `DELETE FROM ${table} WHERE id = ANY(ARRAY(${ids} LIMIT ${CHUNK}))`;
    while (!stop.aborted && (await pool.query(statement, values)).rowCount === CHUNK);
  }

  await remove(
    "calls",
    `SELECT id FROM calls WHERE id < $2 AND status NOT IN ('pending', 'approved')
       AND greatest(created_at, resolved_at, released_at) < $1`,
    [cutoff, firstKept],
  );
  await remove(
    "events",
    `SELECT id FROM (SELECT id, at FROM events ORDER BY id LIMIT ${CHUNK}) oldest WHERE at < $1`,
    [cutoff],
  );
  await remove("grants", "SELECT id FROM grants WHERE expires_at < $1", [cutoff]);
  await remove("keys", "SELECT id FROM keys WHERE expires_at < $1", [cutoff]);
}
