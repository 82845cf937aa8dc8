import { withPool } from "../../dist/backup/operations.js";

/** Runs SQL on the database of a server that is stopped, whichever engine it has. */
export const queryStored = (server, text, values = []) =>
  withPool(server, async (pool) => (await pool.query(text, values)).rows);
