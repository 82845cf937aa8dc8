import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { allowLoopback, startReceiver } from "./receiver.ts";

const server = useServer({ env: allowLoopback });
const PATH = "/assistant/webhooks/";

test("a webhook's secret is shown once, and never logged", async () => {
  const { admin } = server.workspace();
  const receiver = await startReceiver();
  const { secret, ...webhook } = await receiver.subscribe(admin, { types: ["call.resolved"] });

  expect(secret).toMatch(/^whsec_[A-Za-z0-9+/]{43}=$/);
  expect(webhook).toMatchObject({ url: receiver.url, types: ["call.resolved"], failing: false });
  expect((await admin.get(PATH)).body).toEqual({ webhooks: [webhook], next_cursor: null });
  await expect.poll(() => server.process.output.stderr).toContain(webhook.id);
  expect(server.process.output.stderr).not.toContain(secret);
});

test("a webhook is deleted once, and only by its own workspace", async () => {
  const { admin } = server.workspace();
  const other = server.workspace().admin;
  const { id } = await (await startReceiver()).subscribe(admin);

  expect((await other.get(PATH)).body.webhooks).toEqual([]);
  await other.get(`${PATH}${id}/failures`).expect(404);
  await other.delete(PATH + id).expect(404);
  await admin.delete(PATH + id).expect(204);
  await admin.delete(PATH + id).expect(404);
  await admin.delete(`${PATH}nonsense`).expect(404);
  await admin.get(`${PATH}nonsense/failures`).expect(404);
});

test.each(["viewer", "member", "runtime"])("a %s has no access to webhooks", async (role) => {
  const workspace = server.workspace();
  const { id, url } = await (await startReceiver()).subscribe(workspace.admin);
  const agent = await workspace.as(role, "ann");
  const answers = await Promise.all([
    agent.post(PATH).send({ url }),
    agent.get(PATH),
    agent.get(`${PATH}${id}/failures`),
    agent.delete(PATH + id),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
});

test("a workspace's admin cannot listen to all workspaces", async () => {
  const { secret } = await server.workspace().key("admin");
  const { url } = await startReceiver();
  const { status } = await server.as(secret, { "X-Workspace": "*" }).post(PATH).send({ url });
  expect(status).toBe(403);
});

test.each([
  ["no scheme", "/url", (url) => ({ url: url.replace("http://", "") })],
  ["another scheme", "/url", (url) => ({ url: url.replace("http", "ftp") })],
  ["a password", "/url", (url) => ({ url: url.replace("//", "//ann:pw@") })],
  ["no types", "/types", (url) => ({ url, types: [] })],
  ["an unknown type", "/types/0", (url) => ({ url, types: ["call.done"] })],
])("a request with %s is refused", async (_what, pointer, request) => {
  const { admin } = server.workspace();
  const { url } = await startReceiver();
  const { body } = await admin.post(PATH).send(request(url)).expect(422);
  expect(body.errors[0].pointer).toBe(pointer);
  expect((await admin.get(PATH)).body.webhooks).toEqual([]);
});

test("racing requests cannot give a workspace more than 20 webhooks", async () => {
  const { admin } = server.workspace();
  const { url } = await startReceiver();
  const answers = await Promise.all(
    Array.from({ length: 23 }, () => admin.post(PATH).send({ url })),
  );
  const refused = answers.filter(({ status }) => status !== 201);
  expect(refused.map(({ body }) => body.code)).toEqual(Array(3).fill("limit_reached"));

  const first = (await admin.get(PATH).query({ limit: 15 })).body;
  const rest = (await admin.get(PATH).query({ cursor: first.next_cursor })).body;
  expect([first.webhooks.length, rest.webhooks.length]).toEqual([15, 5]);
});
