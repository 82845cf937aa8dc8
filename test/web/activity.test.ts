import { expect, test } from "vitest";
import { lastDays } from "../../dist/calls/activity-days.js";
import { unique, useServer } from "../support/server.ts";
import { sql } from "../support/sql.ts";
import { noonZone, untilPast } from "../support/time.ts";

const server = useServer();

const activity = async (agent, query = {}) =>
  (await agent.get("/assistant/activity").query(query).expect(200)).body;

const pending = async (agent) => (await agent.get("/assistant/activity/pending")).body.pending;

async function call({ admin }, tool, fields = {}, action = "") {
  const request = { thread_id: "chat", tool_call_id: unique("call"), tool, ...fields };
  const made = (await admin.post("/assistant/calls/").send(request).expect(200)).body.call;
  if (action) await admin.post(`/assistant/calls/${made.id}/resolve`).send({ action }).expect(200);
  return made;
}

/** 9,000 calls in 10 days, with ids that begin with their time, as the server's do. */
const HISTORY = `
  INSERT INTO calls (id, workspace, thread_id, tool_call_id, tool, "user", input, input_hash, kind,
    status, reason, ask_reason, created_at)
  SELECT (lpad(to_hex((extract(epoch FROM at) * 1000)::bigint), 12, '0') 
      || '70008000' || left(md5($1 || n), 12))::uuid,
    $1, 'old', n, 'add', CASE WHEN n % 2 = 0 THEN 'ada' END, '{}', '', 'approval',
    CASE WHEN n % 500 = 0 THEN 'approved' WHEN n % 7 = 0 THEN 'denied' ELSE 'succeeded' END,
    'read', CASE WHEN n % 5 = 0 THEN 'no_grant' END, at
  FROM generate_series(1, 9000) n, LATERAL (SELECT now() - (n / 3 + 1) * interval '287 s' AS at) made`;

/** The same counts, the slow way: from the list of calls. */
async function recount(agent, timeZone) {
  const days = {};
  const format = new Intl.DateTimeFormat("sv", { timeZone });
  let cursor;
  do {
    const { body } = await agent
      .get("/assistant/calls/")
      .query({ limit: 1000, cursor })
      .expect(200);
    for (const { created_at, asked, status } of body.calls) {
      const day = format.format(new Date(created_at));
      days[day] ??= { day, allowed: 0, asked: 0, denied: 0 };
      days[day][asked ? "asked" : status === "denied" ? "denied" : "allowed"]++;
    }
    cursor = body.next_cursor;
  } while (cursor);
  return Object.values(days).reverse();
}

async function expectExact(agent, time_zone = "UTC") {
  const { days } = await activity(agent, { time_zone });
  const busy = days.filter(({ allowed, asked, denied }) => allowed || asked || denied);
  expect(busy).toEqual(await recount(agent, time_zone));
}

test("calls are counted by how they began, for those who may see them", async () => {
  const ws = server.workspace();
  await call(ws, "list", { user: "ada" });
  await call(ws, "add", { user: "ada" });
  await call(ws, "add", { user: "bo" });
  await call(ws, "wipe", {}, "decline");
  await call(ws, "nonsense");
  await call(server.workspace(), "add");
  const member = await ws.as("member", "ada");

  const { days } = await activity(ws.admin, { time_zone: noonZone });
  expect(days).toHaveLength(30);
  expect(days.at(-1)).toMatchObject({ allowed: 1, asked: 3, denied: 1 });
  expect((await activity(member, { days: 1, time_zone: noonZone })).days).toMatchObject([
    { allowed: 1, asked: 1, denied: 0 },
  ]);
  expect([await pending(ws.admin), await pending(member)]).toEqual([2, 1]);
});

test("a call that has expired is not pending", async () => {
  const ws = server.workspace();
  await untilPast((await call(ws, "add", { expires_in: 0.001 })).expires_at);
  expect(await pending(ws.admin)).toBe(0);
});

test("a tool is often approved only if a grant would help, and people mostly agree", async () => {
  const ws = server.workspace();
  const thrice = ["approve", "approve", "approve"];
  const history = [
    ["add", {}, [...thrice, "decline", ""]],
    ["rename", {}, [...thrice, "approve"]],
    ["track", {}, ["approve", "approve"]],
    ["run", {}, [...thrice, "decline", "decline", "decline"]],
    ["pay", {}, thrice],
    ["edit", { method: "delete" }, thrice],
  ];
  for (const [tool, input, actions] of history) {
    for (const action of actions) await call(ws, tool, { input }, action);
  }
  expect((await activity(ws.admin)).often_approved).toMatchObject([
    { tool: "rename", approved: 4, declined: 0 },
    { tool: "add", approved: 3, declined: 1 },
  ]);
  expect((await activity(await ws.as("member", "ada"))).often_approved).toEqual([]);
});

test.each([{ time_zone: "Mars/Olympus" }, { days: 91 }])("%o is refused", async (query) => {
  const { body } = await server
    .workspace()
    .admin.get("/assistant/activity")
    .query(query)
    .expect(422);
  expect(body.errors[0].pointer).toBe(`/${Object.keys(query)[0]}`);
});

test("days begin at local midnight, also where the clocks change", () => {
  const starts = (zone) =>
    lastDays(3, zone, new Date("2026-03-30T12:00Z")).map(
      ({ day, start }) => `${day} ${start.toISOString().slice(5, 16)}`,
    );
  expect(starts("Europe/Paris")).toEqual([
    "2026-03-28 03-27T23:00",
    "2026-03-29 03-28T23:00",
    "2026-03-30 03-29T22:00",
  ]);
  expect(starts("Asia/Kathmandu").at(-1)).toBe("2026-03-30 03-29T18:15");
});

test("a busy workspace's counts stay exact through new calls, retention and erasure", async () => {
  const ws = server.workspace();
  const stored = async () =>
    (
      await sql(server, 'SELECT DISTINCT "user" FROM call_counts WHERE workspace = $1 ORDER BY 1', [
        ws.id,
      ])
    ).map(({ user }) => user);
  await sql(server, HISTORY, [ws.id]);
  const member = await ws.as("member", "ada");
  await Promise.all([
    expectExact(ws.admin),
    expectExact(ws.admin, "Asia/Kathmandu"),
    expectExact(member),
  ]);
  expect(await stored()).toEqual(["", "ada"]);

  await call(ws, "list", { user: "ada" });
  // Dated before the sweep, so that no call grows old between the two.
  const old = { status: "succeeded", until: new Date(Date.now() - 4 * 86_400_000).toISOString() };
  await server.restart({ env: { ASSENT_RETENTION_DAYS: "4" } });
  await expect
    .poll(async () => (await ws.admin.get("/assistant/calls/").query(old)).body.calls)
    .toEqual([]);
  await Promise.all([expectExact(ws.admin, "America/St_Johns"), expectExact(member)]);

  await ws.admin.delete("/assistant/workspace").expect(204);
  await expectExact(ws.admin);
  expect(await stored()).toEqual([]);
});
