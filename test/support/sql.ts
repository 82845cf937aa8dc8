import { queryStored } from "./stored.ts";

/** Runs SQL on a server's database. The embedded one has a single door, so the server steps out. */
export async function sql(server, text, values = []) {
  if (server.databaseUrl) return queryStored(server, text, values);
  await server.stop();
  try {
    return await queryStored(server, text, values);
  } finally {
    await server.start();
  }
}
