import type { ClientBase, Pool } from "pg";
import { appliedMigrations, inTransaction } from "../database/migrate.js";
import type { Chunk, Snapshot } from "./snapshot.js";
import { listTables } from "./tables.js";

const FETCH_ROWS = 1000;
/** A longer row is fetched by itself, which bounds the memory that a fetch takes. */
const LONG_ROW_BYTES = 16 * 1024;

/** Lends out a snapshot of a database, which servers may go on using. It migrates nothing. */
export function withSnapshot<T>(pool: Pool, use: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  return inTransaction(pool, async (client) => {
    await client.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    const history = await client.query(
      "SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL",
    );
    if (history.rowCount === 0) throw new Error("the database holds no data of Assent's");
    const migrations = await appliedMigrations(client);
    const chunks = readTables(client, await listTables(client, migrations));
    return use({ migrations: migrations.map(({ name }) => name), chunks });
  });
}

async function* readTables(client: ClientBase, tables: string[]): AsyncGenerator<Chunk> {
  for (const table of tables) {
    const chunk = (rows: string[]) => ({ table, count: rows.length, rows: `[${rows.join(",")}]` });
    const asJson = `SELECT ctid, to_json(t.*)::text AS json FROM "${table}" AS t`;
    // OFFSET keeps the planner from making each row's JSON twice.
    await client.query(`
      DECLARE dump NO SCROLL CURSOR FOR
      SELECT ctid, CASE WHEN octet_length(json) <= ${LONG_ROW_BYTES} THEN json END AS json
      FROM (${asJson} OFFSET 0) AS whole`);
    for (let more = true; more;) {
      const { rows } = await client.query<{ ctid: string; json: string | null }>(
        `FETCH ${FETCH_ROWS} FROM dump`,
      );
      yield chunk(rows.flatMap(({ json }) => json ?? []));
      for (const { ctid } of rows.filter(({ json }) => json === null)) {
        const long = await client.query<{ json: string }>(`${asJson} WHERE ctid = $1`, [ctid]);
        yield chunk(long.rows.map(({ json }) => json));
      }
      more = rows.length === FETCH_ROWS;
    }
    await client.query("CLOSE dump");
  }
}
