import { startEngine } from "../../dist/database/embedded/engine.js";
import { openPool } from "../../dist/database/open.js";

/** Runs SQL on the database of a server that is stopped, whichever engine it has. */
export async function queryStored({ databaseUrl, data }, text, values = []) {
  const engine = databaseUrl ? undefined : startEngine(data);
  const pool = openPool(databaseUrl ?? engine, { application_name: "test" });
  try {
    return (await pool.query(text, values)).rows;
  } finally {
    await pool.end();
    await engine?.close();
  }
}
