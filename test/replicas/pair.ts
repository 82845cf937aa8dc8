import { afterAll, beforeAll } from "vitest";
import { createDatabase } from "../support/database.ts";
import { startServer, unique } from "../support/server.ts";

/** Two replicas, for all the tests of a file. They start at once, on a database with no tables. */
export function usePair(options = {}) {
  let database;
  const pair = {
    servers: [],
    /** A new workspace's admin, on each replica. */
    admins: (id = unique("ws")) => pair.servers.map((server) => server.workspace(id).admin),
  };
  beforeAll(async () => {
    database = await createDatabase();
    const start = async () =>
      pair.servers.push(await startServer({ ...options, databaseUrl: database.url }));
    await Promise.all([start(), start()]);
  });
  afterAll(async () => {
    await Promise.all(pair.servers.map((server) => server.close()));
    await database?.drop();
  });
  return pair;
}
