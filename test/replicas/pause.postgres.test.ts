import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { gist, sendCheck, sendGrant, sendRevoke, sendSubmit } from "../durability/requests.ts";
import { grant, newCall, resolve, restrict, submit } from "../support/api.ts";
import { query } from "../support/database.ts";
import { usePair } from "./pair.ts";

const pair = usePair();

/** Stops the first replica while `work` runs. What `work` sends it is read the moment it wakes. */
async function whilePaused(work) {
  const { child } = pair.servers[0].process;
  child.kill("SIGSTOP");
  try {
    return await work();
  } finally {
    setTimeout(() => child.kill("SIGCONT"), 100);
  }
}

const askMany = (agent) =>
  Array.from({ length: 10 }, () => [
    gist(sendCheck(agent)),
    gist(sendSubmit(agent, newCall("add"))),
  ]).flat();

async function expectNoAllow(answers) {
  for (const answer of await Promise.all(answers))
    expect(["ask no_grant", "unavailable"]).toContain(answer);
}

test("a replica that was paused across a revocation allows nothing when it wakes", async () => {
  const [a, b] = pair.admins();
  for (let round = 0; round < 5; round++) {
    await pair.servers[0].untilReady();
    await grant(b, "add");
    expect(await gist(sendCheck(a))).toBe("allow tool_grant");
    await expectNoAllow(
      await whilePaused(() =>
        sendRevoke(b)
          .expect(204)
          .then(() => askMany(a)),
      ),
    );
  }
});

test("a held submit that slept through an approval and then a restriction is denied", async () => {
  const [a, b] = pair.admins();
  const call = newCall("wipe");
  const answer = gist(sendSubmit(a, call, { wait: 30 }));
  await expect.poll(async () => (await b.get("/assistant/calls/")).body.calls).toHaveLength(1);
  await whilePaused(async () => {
    await resolve(b, (await submit(b, call)).call.id, "approve").expect(200);
    await restrict(b, "wipe", "deny");
  });
  expect(await answer).toBe("deny restricted");
});

test("a replica that is paused with the event log's lock loses it, and its change", async () => {
  const [a, b] = pair.admins();
  await grant(a, "add");
  expect(await gist(sendCheck(a))).toBe("allow tool_grant");

  // The test holds the lock until the replica is waiting for it, and hands it over once it is paused.
  const { databaseUrl } = pair.servers[0];
  const holder = new pg.Client(databaseUrl);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query("BEGIN; SELECT FROM instance FOR UPDATE");
  const interrupted = gist(sendGrant(a, { key: "family:tables" }));
  const sessions = (where) =>
    query(
      databaseUrl,
      `SELECT FROM pg_stat_activity WHERE datname = current_database() AND query LIKE '%UPDATE instance%' AND ${where}`,
    );
  await expect.poll(() => sessions("wait_event_type = 'Lock'")).toHaveLength(1);

  const answers = await whilePaused(async () => {
    await holder.query("ROLLBACK");
    await expect.poll(() => sessions("state = 'idle in transaction'")).toHaveLength(1);
    expect(await gist(sendSubmit(b, newCall("list")))).toBe("allow read");
    await sendRevoke(b).expect(204);
    return askMany(a);
  });
  await expectNoAllow(answers);
  expect(await interrupted).toBe("unavailable");
  expect((await b.get("/assistant/grants/")).body.grants).toEqual([]);
  await pair.servers[0].untilReady();
  await grant(a, "add");
});
