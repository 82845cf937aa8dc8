import type { ClientBase } from "pg";
import type { Migration } from "../database/migrate.js";

/**
 * The tables that these migrations made, each after those that it refers to. Other tables of the
 * schema are not ours. The job queue's are left out too: its jobs only point at rows of these.
 */
export async function listTables(client: ClientBase, migrations: Migration[]): Promise<string[]> {
  const named = migrations.flatMap(
    ({ sql }) => sql.match(/(?<=(CREATE TABLE|RENAME TO) ")\w+/g) ?? [],
  );
  const { rows } = await client.query<{ name: string; parents: string[] }>(
    `SELECT relname AS name, ARRAY(
       SELECT parent.relname::text FROM pg_constraint JOIN pg_class parent ON parent.oid = confrelid
       WHERE conrelid = child.oid AND confrelid <> conrelid) AS parents
     FROM pg_class child
     WHERE relkind = 'r' AND relname = ANY($1) AND pg_table_is_visible(oid) ORDER BY relname`,
    [named],
  );
  const parents = new Map(rows.map((row) => [row.name, row.parents]));
  const lineOf = (table: string): string[] => [
    ...(parents.get(table) ?? []).flatMap(lineOf),
    table,
  ];
  return [...new Set([...parents.keys()].flatMap(lineOf))];
}
