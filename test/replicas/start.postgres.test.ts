import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { readMigrations } from "../../dist/database/migrate.js";
import { gist, sendSubmit } from "../durability/requests.ts";
import { newCall } from "../support/api.ts";
import { createDatabase, query } from "../support/database.ts";
import { startServer } from "../support/server.ts";

test("replicas that start at the same instant migrate once between them", async () => {
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  // Holding the lock lines them up, however long each takes to load.
  const gate = new pg.Client(url);
  await gate.connect();
  await gate.query("SELECT pg_advisory_lock(72707369)");
  const starting = [1, 2].map(() => startServer({ databaseUrl: url }));
  const waiting =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'";
  await expect
    .poll(() => query(url, waiting))
    .toHaveLength(2)
    .finally(() => gate.end());

  const servers = await Promise.all(starting);
  for (const server of servers) onTestFinished(() => server.close());
  const call = newCall("list");
  expect(await gist(sendSubmit(servers[0].workspace("w").admin, call))).toBe("allow read");
  expect(await gist(sendSubmit(servers[1].workspace("w").admin, call))).toBe(
    "deny already_released",
  );
  expect(
    await query(url, "SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1"),
  ).toEqual(readMigrations().map(({ name }) => ({ name })));
});
