import { randomBytes } from "node:crypto";
import pg from "pg";

/** With this set, servers under test use a new database there instead of the embedded one. */
export const postgresUrl = process.env.ASSENT_TEST_DATABASE_URL;

export async function query(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** An empty database on a PostgreSQL server. */
export async function createDatabase(serverUrl = postgresUrl) {
  const name = `assent_test_${randomBytes(6).toString("hex")}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => query(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`) };
}
