import type { Pool } from "pg";

export const MAINTENANCE_MS = 30_000;

/**
 * Does the work of the background processes that PGlite lacks. Without it, dead rows and the
 * write-ahead log grow for ever, and the planner never learns the tables' sizes.
 */
export async function maintain(pool: Pool): Promise<void> {
  // All tables, and not only ours: a long value is kept in a TOAST table, where a few rewritten
  // rows leave many dead ones.
  const { rows } = await pool.query<{ name: string; vacuum: boolean; analyze: boolean }>(`
    SELECT * FROM (
      SELECT relid::regclass::text AS name,
        n_dead_tup > 500 + tenth OR n_ins_since_vacuum > 1000 + 2 * tenth AS vacuum,
        n_mod_since_analyze > 500 + tenth AND relkind = 'r' AS analyze
      FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid,
        LATERAL (SELECT 0.1 * greatest(reltuples, 0) AS tenth) AS size
    ) AS due WHERE vacuum OR due.analyze`);
  // One table a statement, so that waiting requests get their turn in between.
  for (const { name, vacuum, analyze } of rows) {
    if (vacuum) await pool.query(`VACUUM ${name}`);
    if (analyze) await pool.query(`ANALYZE ${name}`);
  }
  await pool.query("CHECKPOINT");
}
