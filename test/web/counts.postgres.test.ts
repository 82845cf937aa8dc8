import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { query } from "../support/database.ts";
import { useServer } from "../support/server.ts";

const server = useServer();

const INSERT = `
  INSERT INTO calls (id, workspace, thread_id, tool_call_id, tool, input, input_hash, kind, status,
    reason, created_at)
  SELECT gen_random_uuid(), $1, $2, n, 'list', '{}', '', 'approval', 'released', 'read', now()
  FROM generate_series(1, $3) n`;

async function total({ admin }) {
  const { days } = (await admin.get("/assistant/activity").expect(200)).body;
  return days.reduce((sum, { allowed }) => sum + allowed, 0);
}

async function transaction() {
  const client = new pg.Client(server.databaseUrl);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query("BEGIN");
  return client;
}

test("a call that commits after later ones were read is still counted", async () => {
  const ws = server.workspace();
  const slow = await transaction();
  await slow.query(INSERT, [ws.id, "slow", 1]);
  await query(server.databaseUrl, INSERT, [ws.id, "later", 2500]);
  await sleep(1100); // Past the margin that would hide the race.
  expect(await total(ws)).toBe(2500);
  await slow.query("COMMIT");
  expect(await total(ws)).toBe(2501);
});

test("calls that are deleted while they are being counted are not left in the counts", async () => {
  const ws = server.workspace();
  const retention = await transaction();
  const remove = () =>
    retention.query("DELETE FROM calls WHERE workspace = $1 AND tool_call_id LIKE '%0'", [ws.id]);
  await remove(); // Takes its lock already, or the server's own sweep could count the calls first.
  await query(server.databaseUrl, INSERT.replace("now()", "now() - interval '1 hour'"), [
    ws.id,
    "old",
    2500,
  ]);
  await remove();
  const reading = total(ws);
  const waits =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'";
  await expect.poll(() => query(server.databaseUrl, waits)).not.toEqual([]);
  await retention.query("COMMIT");
  expect(await reading).toBe(2250);
});
