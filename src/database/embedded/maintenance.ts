import type { Pool } from "pg";

export const MAINTENANCE_MS = 30_000;

/** Past this age in transactions, a plain `VACUUM` freezes all of a table's old rows. */
const FREEZE_AGE = "current_setting('vacuum_freeze_table_age')::int";

/**
 * Does the work of the background processes that PGlite lacks. Without it, dead rows and the
 * write-ahead log grow for ever, the planner never learns the tables' sizes, and transaction ids
 * wrap around.
 */
export async function maintain(pool: Pool): Promise<void> {
  await dropOldTemplates(pool);
  // All tables, and not only ours: a long value is kept in a TOAST table, where a few rewritten
  // rows leave many dead ones.
  const { rows } = await pool.query<{ name: string; vacuum: boolean; analyze: boolean }>(`
    SELECT * FROM (
      SELECT relid::regclass::text AS name,
        n_dead_tup > 500 + tenth OR n_ins_since_vacuum > 1000 + 2 * tenth
          OR relkind <> 'p' AND age(relfrozenxid) > ${FREEZE_AGE} AS vacuum,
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

/**
 * The oldest database sets the limit for all. PGlite's one session cannot enter the two templates
 * to vacuum them, and nothing uses them.
 */
async function dropOldTemplates(pool: Pool): Promise<void> {
  const { rows } = await pool.query<{ name: string; marked: boolean }>(`
    SELECT datname AS name, datistemplate AS marked FROM pg_database
    WHERE datname IN ('template0', 'template1') AND age(datfrozenxid) > ${FREEZE_AGE}`);
  for (const { name, marked } of rows) {
    if (marked) await pool.query(`ALTER DATABASE ${name} IS_TEMPLATE false`);
    await pool.query(`DROP DATABASE ${name}`);
  }
}
