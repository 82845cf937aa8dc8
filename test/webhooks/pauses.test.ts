import { expect, test } from "vitest";
import { grant, openCard, read } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { sql } from "../support/sql.ts";
import { allowLoopback, answerWith, neverAnswer, startReceiver } from "./receiver.ts";

const server = useServer({ env: allowLoopback });

const HOUR = 3_600_000;

const webhookOf = async (admin) => (await read(admin, "webhooks/")).webhooks[0];
const failures = async (admin, { id }) =>
  (await read(admin, `webhooks/${id}/failures?limit=1000`)).failures;

/** Makes an event, and waits until it has reached another webhook of the workspace. */
async function deliverElsewhere(admin) {
  const other = await startReceiver();
  await other.subscribe(admin);
  await openCard(admin);
  await expect.poll(() => other.accepted).toHaveLength(1);
}

test("a 410 disables the webhook, and abandons what it had yet to send", async () => {
  const { admin } = server.workspace();
  const receiver = await startReceiver((response) =>
    answerWith(receiver.requests.at(-1).event.type === "call.pending" ? 410 : 500)(response),
  );
  const webhook = await receiver.subscribe(admin);
  expect(webhook.disabled).toBe(false);
  await grant(admin, "add");
  await openCard(admin);

  const abandoned = {
    status: "abandoned",
    error: "The receiver answered 410, so the webhook is disabled.",
  };
  await expect.poll(() => failures(admin, webhook)).toMatchObject([abandoned, abandoned]);
  await expect.poll(() => webhookOf(admin)).toMatchObject({ disabled: true, failing: true });

  const sent = receiver.requests.length;
  await deliverElsewhere(admin);
  expect(receiver.requests).toHaveLength(sent);
  expect(await failures(admin, webhook)).toHaveLength(2);
});

test.each([
  ["in seconds", 429, () => "1800", HOUR / 2],
  ["as a date", 503, () => new Date(Date.now() + HOUR / 2 + 1000).toUTCString(), HOUR / 2],
  ["of years, cut to an hour,", 503, () => "9".repeat(400), HOUR],
])("a Retry-After %s holds back the retry and later events", async (_, status, header, pause) => {
  const { admin } = server.workspace();
  const start = Date.now();
  const receiver = await startReceiver(answerWith(status, { "retry-after": header() }));
  const webhook = await receiver.subscribe(admin);
  await grant(admin, "add");

  await expect.poll(async () => (await webhookOf(admin)).paused_until).not.toBeNull();
  const [{ next_attempt_at }] = await failures(admin, webhook);
  for (const time of [next_attempt_at, (await webhookOf(admin)).paused_until]) {
    expect(Date.parse(time)).toBeGreaterThanOrEqual(start + pause);
    expect(Date.parse(time)).toBeLessThanOrEqual(Date.now() + pause + 1001);
  }
  await deliverElsewhere(admin);
  expect(receiver.requests).toHaveLength(1);
});

test("an overloaded receiver that names no time is left alone for five seconds", async () => {
  const { admin } = server.workspace();
  const arrivals = [];
  const receiver = await startReceiver((response) => {
    arrivals.push(Date.now());
    answerWith(arrivals.length === 1 ? 429 : 204, { "retry-after": "soon" })(response);
  });
  await receiver.subscribe(admin);
  await grant(admin, "add");

  await expect.poll(() => receiver.accepted).toHaveLength(1);
  expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(4999);
  expect((await webhookOf(admin)).paused_until).toBeNull();
});

test("a long backlog is cut to a day's events, and a short one is kept", async () => {
  const { admin, id } = server.workspace();
  const receiver = await startReceiver(neverAnswer);
  const [short, long] = [await receiver.subscribe(admin), await receiver.subscribe(admin)];
  // As if queued behind others: none of them has had its turn.
  await sql(
    server,
    `INSERT INTO deliveries (webhook_id, event_id, workspace, type, at, actor, data, due_at)
     SELECT webhook, n, $3, 'key.created', now() - CASE WHEN n <= 2 THEN 25 ELSE 23 END * interval '1 hour',
       'ann', '{}', now() + interval '1 hour'
     FROM (VALUES ($1::uuid, 1000), ($2::uuid, 1001)) AS backlog (webhook, length),
       generate_series(1, length) AS n`,
    [short.id, long.id, id],
  );
  if (server.databaseUrl) await server.restart(); // The first sweep follows a start.

  const behind = {
    status: "abandoned",
    attempts: 0,
    error: "The receiver is more than a day behind.",
  };
  await expect
    .poll(() => failures(admin, long))
    .toMatchObject([
      { event_id: 2, ...behind },
      { event_id: 1, ...behind },
    ]);
  expect(await failures(admin, short)).toEqual([]);
});
