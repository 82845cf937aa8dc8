import { expect, test } from "vitest";
import { grant, restrict } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { queryStored } from "../support/stored.ts";
import { allowLoopback, answerWith, neverAnswer, startReceiver } from "./receiver.ts";

const server = useServer({ env: allowLoopback });

const failures = async (admin, { id }) =>
  (await admin.get(`/assistant/webhooks/${id}/failures`)).body.failures;

test("a server with no webhook never starts the job queue", async () => {
  await grant(server.workspace().admin, "add");
  await server.stop();
  expect(await queryStored(server, "SELECT FROM pg_namespace WHERE nspname = 'pgboss'")).toEqual(
    [],
  );
  await server.start();
});

test.each(["SIGKILL", "SIGTERM"])("a delivery cut off by %s is sent again", async (signal) => {
  const { admin } = server.workspace();
  const receiver = await startReceiver(neverAnswer);
  await receiver.subscribe(admin);
  await grant(admin, "add");
  await expect.poll(() => receiver.requests).toHaveLength(1);
  await restrict(admin, "add", "ask");

  expect(await server.stop(signal)).toBe(signal === "SIGTERM" ? 0 : null);
  receiver.answer = answerWith(200);
  await server.start();
  await expect
    .poll(() => new Set(receiver.accepted.map(({ type }) => type)), { timeout: 90_000 })
    .toEqual(new Set(["grant.created", "restriction.set"]));
});

test("a delivery is abandoned after a day, and forgotten a week later", async () => {
  const { admin } = server.workspace();
  const webhook = await (await startReceiver(answerWith(500))).subscribe(admin);
  async function backdate(column, interval) {
    await server.stop();
    await queryStored(server, `UPDATE deliveries SET ${column} = now() - $1::interval`, [interval]);
    await server.start();
  }
  await grant(admin, "add");
  await expect.poll(() => failures(admin, webhook)).toMatchObject([{ status: "retrying" }]);

  await backdate("first_attempt_at", "24 hours");
  await expect
    .poll(() => failures(admin, webhook))
    .toMatchObject([{ status: "abandoned", next_attempt_at: null }]);

  await backdate("last_attempt_at", "8 days");
  await expect.poll(() => failures(admin, webhook)).toEqual([]);
});

test("by default a loopback receiver is refused, also for a webhook that exists", async () => {
  const { admin } = server.workspace();
  const receiver = await startReceiver();
  const webhook = await receiver.subscribe(admin);
  await server.restart({ env: {} });

  const refused = await admin.post("/assistant/webhooks/").send({ url: receiver.url }).expect(422);
  expect(refused.body.detail).toContain("ASSENT_WEBHOOK_ALLOW_PRIVATE");
  await grant(admin, "add");
  await expect
    .poll(() => failures(admin, webhook))
    .toMatchObject([{ error: expect.stringContaining("127.0.0.1 is not a public address") }]);
  expect(receiver.requests).toEqual([]);
});
