import type { Pool } from "pg";

export const MAINTENANCE_MS = 30_000;

/**
 * Does the work of the background processes that PGlite lacks. Without it, dead rows and the
 * write-ahead log grow for ever, and the planner never learns the tables' sizes.
 */
export async function maintain(pool: Pool): Promise<void> {
  const { rows } = await pool.query<{ name: string; vacuum: boolean }>(`
    SELECT relid::regclass::text AS name,
      n_dead_tup > 500 + 0.1 * greatest(reltuples, 0)
        OR n_ins_since_vacuum > 1000 + 0.2 * greatest(reltuples, 0) AS vacuum
    FROM pg_stat_user_tables JOIN pg_class ON pg_class.oid = relid
    WHERE greatest(n_dead_tup, n_ins_since_vacuum, n_mod_since_analyze)
      > 500 + 0.1 * greatest(reltuples, 0)`);
  // One table a statement, so that waiting requests get their turn in between.
  for (const { name, vacuum } of rows) {
    await pool.query(`${vacuum ? "VACUUM (ANALYZE)" : "ANALYZE"} ${name}`);
  }
  await pool.query("CHECKPOINT");
}
