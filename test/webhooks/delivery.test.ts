import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { grant, openCard } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { allowLoopback, answerWith, neverAnswer, startReceiver } from "./receiver.ts";

const server = useServer({ env: allowLoopback });

const failures = async (admin, { id }, query = {}) =>
  (await admin.get(`/assistant/webhooks/${id}/failures`).query(query).expect(200)).body;
const webhooks = async (admin) => (await admin.get("/assistant/webhooks/")).body.webhooks;

test("a delivery is the event, signed, without the call's input", async () => {
  const { admin } = server.workspace();
  const receiver = await startReceiver();
  const { secret } = await receiver.subscribe(admin);
  await openCard(admin, "wipe", { table: "confidential" }, { user: "zoë" });

  await expect.poll(() => receiver.requests).toHaveLength(1);
  const [{ body, headers }] = receiver.requests;
  const [event] = (await admin.get("/assistant/events/")).body.events;
  expect(new Webhook(secret).verify(body, headers)).toEqual({ ...event, timestamp: event.at });
  expect(event.type).toBe("call.pending");
  expect(body).not.toContain("confidential");
});

test("a webhook hears only its types, of its workspace, from its creation on", async () => {
  const { admin, id } = server.workspace();
  const receiver = await startReceiver();
  await openCard(admin);
  await receiver.subscribe(admin, { types: ["call.pending"] });
  await grant(admin, "add");
  await openCard(server.workspace().admin);
  const { call } = await openCard(admin);

  await expect.poll(() => receiver.accepted.at(-1)?.data.id).toBe(call.id);
  expect(receiver.accepted).toMatchObject([{ workspace: id, type: "call.pending" }]);
});

test("a webhook for all workspaces hears each event of each, once", async () => {
  const receiver = await startReceiver();
  await receiver.subscribe(server.workspace("*").admin);
  const workspaces = Array.from({ length: 50 }, () => server.workspace());
  await Promise.all(workspaces.map(({ admin }) => openCard(admin)));

  await expect
    .poll(() =>
      receiver.accepted.map(({ workspace }) => workspace).toSorted((a, b) => a.localeCompare(b)),
    )
    .toEqual(workspaces.map(({ id }) => id).toSorted((a, b) => a.localeCompare(b)));
});

test("a failure shows in the API until a retry of the same message succeeds", async () => {
  const { admin } = server.workspace();
  const receiver = await startReceiver(answerWith(500));
  const webhook = await receiver.subscribe(admin);
  await grant(admin, "add");

  const error = "The receiver answered 500.";
  await expect.poll(() => webhooks(admin)).toMatchObject([{ failing: true, last_error: error }]);
  expect((await failures(admin, webhook)).failures).toMatchObject([
    { event_type: "grant.created", status: "retrying", error },
  ]);

  receiver.answer = answerWith(200);
  await expect.poll(() => webhooks(admin)).toMatchObject([{ failing: false, last_error: null }]);
  expect((await failures(admin, webhook)).failures).toEqual([]);
  const [first, last] = [receiver.requests[0], receiver.requests.at(-1)];
  expect(last.headers["webhook-id"]).toBe(first.headers["webhook-id"]);
  expect(new Webhook(webhook.secret).verify(last.body, last.headers)).toEqual(first.event);
});

test("failures are paged, newest event first", async () => {
  const { admin } = server.workspace();
  const receiver = await startReceiver((response) => response.destroy());
  const webhook = await receiver.subscribe(admin);
  await openCard(admin);
  await grant(admin, "add");

  await expect.poll(async () => (await failures(admin, webhook)).failures).toHaveLength(2);
  const first = await failures(admin, webhook, { limit: 1 });
  expect(first.failures).toMatchObject([
    { event_type: "grant.created", error: "The request failed: ECONNRESET." },
  ]);
  expect(await failures(admin, webhook, { cursor: first.next_cursor })).toMatchObject({
    failures: [{ event_type: "call.pending" }],
    next_cursor: null,
  });
  await admin.get(`/assistant/webhooks/${webhook.id}/failures?cursor=x`).expect(422);
});

test("a redirect is a failure, and is not followed", async () => {
  const { admin } = server.workspace();
  const elsewhere = await startReceiver();
  await (await startReceiver(answerWith(307, { location: elsewhere.url }))).subscribe(admin);
  await grant(admin, "add");

  await expect
    .poll(() => webhooks(admin))
    .toMatchObject([{ last_error: "The receiver answered 307. Redirects are not followed." }]);
  expect(elsewhere.requests).toEqual([]);
});

test("an answer without end is cut off, and counts by its status", async () => {
  const { admin } = server.workspace();
  let written = 0;
  const receiver = await startReceiver((response) => {
    const write = () => {
      written += 1;
      response.write(Buffer.alloc(2 ** 20), (error) => error || write());
    };
    write();
  });
  await receiver.subscribe(admin);
  await grant(admin, "add");

  await expect
    .poll(() => webhooks(admin))
    .toMatchObject([{ failing: false, last_attempt_at: expect.any(String) }]);
  expect(written).toBeLessThan(50);
});

test("a silent receiver with a long backlog holds up no other, and times out", async () => {
  const { admin } = server.workspace();
  const [silent, healthy] = [await startReceiver(neverAnswer), await startReceiver()];
  const webhook = await silent.subscribe(admin);
  await Promise.all(Array.from({ length: 250 }, () => openCard(admin)));
  await healthy.subscribe(admin);
  await grant(admin, "add");

  await expect.poll(() => healthy.accepted).toMatchObject([{ type: "grant.created" }]);
  expect(silent.requests.length).toBeLessThan(250);
  await expect
    .poll(async () => (await failures(admin, webhook)).failures[0]?.error)
    .toBe("The receiver did not answer in 15 seconds.");
});

test("nothing is sent after a deletion, or of a workspace after its erasure", async () => {
  const [kept, erased] = [server.workspace().admin, server.workspace().admin];
  const held = [];
  const hold = (response) => held.push(response);
  const [receiver, witness] = [await startReceiver(hold), await startReceiver(hold)];
  const deleted = await receiver.subscribe(kept);
  await witness.subscribe(kept);
  await grant(kept, "add");
  await receiver.subscribe(erased);
  await receiver.subscribe(server.workspace("*").admin);
  await grant(erased, "add");
  await expect.poll(() => held).toHaveLength(4);

  await kept.delete(`/assistant/webhooks/${deleted.id}`).expect(204);
  await erased.delete("/assistant/workspace").expect(204);
  witness.answer = answerWith(503);
  for (const response of held) witness.answer(response);

  // All failed together, and a second retry comes after every first one.
  await expect.poll(() => witness.requests.length).toBeGreaterThanOrEqual(3);
  expect(receiver.requests).toHaveLength(3);
  expect(await webhooks(erased)).toEqual([]);
});
