import { startEngine } from "../../dist/database/embedded/engine.js";
import { query } from "../support/database.ts";

/** Runs SQL on a server's database. The embedded one has a single door, so the server steps out. */
export async function sql(server, text, values = []) {
  if (server.databaseUrl) return query(server.databaseUrl, text, values);
  await server.stop();
  const engine = startEngine(server.data);
  try {
    return await query({ stream: engine.connect, user: "postgres", ssl: false }, text, values);
  } finally {
    await engine.close();
    await server.start();
  }
}
