import { EventSourceParserStream } from "eventsource-parser/stream";
import { expect, onTestFinished, test } from "vitest";
import { grant, newCall, openCard, read, resolve, restrict, submit } from "../support/api.ts";
import { operatorKey, useServer } from "../support/server.ts";

const server = useServer();

const types = (events) => events.map(({ type }) => type);

/** Opens the stream. `events` fills as they come, and `ended` resolves when the server ends it. */
async function follow(key, headers = {}) {
  const leave = new AbortController();
  onTestFinished(() => leave.abort());
  const { body } = await fetch(`${server.url}/assistant/events/stream`, {
    headers: { "X-API-Key": key, ...headers },
    signal: leave.signal,
  });
  const events = [];
  async function collect() {
    const messages = body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream());
    for await (const { id, event, data } of messages)
      events.push({ ...JSON.parse(data), frame: [id, event] });
  }
  return { events, ended: collect().catch(() => "left") };
}

test("each change makes one event, and a call that never asked makes none", async () => {
  const workspace = server.workspace();
  const { admin } = workspace;
  await admin.delete(`/assistant/grants/${(await grant(admin, "add")).id}`);
  await restrict(admin, "run", "ask");
  await admin.delete("/assistant/restrictions/run");
  await admin.delete(`/assistant/keys/${(await workspace.key("viewer")).id}`);
  await submit(admin, newCall("list"));
  await admin.post("/assistant/grants/").send({ key: "wipe" }).expect(422);
  const { id, body, call } = await openCard(admin, "wipe", { private: "input" });
  await resolve(admin, id, "approve");
  await submit(admin, body);

  const { events } = await read(admin, "events/");
  expect(types(events).join(" ")).toBe(
    "grant.created grant.revoked restriction.set restriction.removed key.created key.revoked call.pending call.resolved",
  );
  const { thread_id, tool_call_id, tool, url } = call;
  expect(events.at(-1)).toMatchObject({ workspace: workspace.id, actor: "operator key" });
  expect(events.at(-1).data).toEqual({
    id,
    thread_id,
    tool_call_id,
    tool,
    user: null,
    status: "approved",
    url,
  });
  const newest = await read(admin, "events/?about=settings&order=newest&limit=2");
  const older = await read(
    admin,
    `events/?about=settings&order=newest&cursor=${newest.next_cursor}`,
  );
  expect([...newest.events, ...older.events]).toEqual(events.slice(0, 6).toReversed());
});

test("a card that expires unread is resolved by the system", async () => {
  const { admin } = server.workspace();
  await openCard(admin, "wipe", {}, { expires_in: 0.1 });
  await expect
    .poll(async () => (await read(admin, "events/")).events[1])
    .toMatchObject({ type: "call.resolved", actor: "system", data: { status: "expired" } });
});

test("a reader that follows the cursor during racing changes skips none", async () => {
  const { admin } = server.workspace();
  const writes = Promise.all(
    Array.from({ length: 60 }, (_, n) =>
      n % 2 ? openCard(admin) : grant(admin, "add", { user: `u${n}` }),
    ),
  );
  const seen = [];
  for (let after = "0"; seen.length < 60;) {
    const page = await read(admin, `events/?limit=7&after=${after}`);
    seen.push(...page.events);
    after = page.next_cursor;
  }
  await writes;
  expect(seen).toEqual((await read(admin, "events/")).events);
});

test("members and runtimes get only the events of calls that they may see", async () => {
  const workspace = server.workspace();
  const keys = [await workspace.key("member", "ann"), await workspace.key("runtime")];
  const streams = await Promise.all(keys.map(({ secret }) => follow(secret)));
  await grant(workspace.admin, "add", { user: "ann" });
  await openCard(server.workspace().admin, "wipe", {}, { user: "ann" });
  for (const user of ["bob", undefined, "ann"])
    await openCard(workspace.admin, "wipe", {}, { user });

  const users = (events) => events.map(({ data }) => data.user);
  for (const [index, expected] of [["ann"], ["bob", null, "ann"]].entries()) {
    expect(users((await read(server.as(keys[index].secret), "events/")).events)).toEqual(expected);
    await expect.poll(() => users(streams[index].events)).toEqual(expected);
  }
});

test("a stream resumes after Last-Event-ID, and goes on live", async () => {
  const { id, admin } = server.workspace();
  for (const key of ["add", "run"]) await grant(admin, key);
  const [first] = (await read(admin, "events/")).events;
  const { events } = await follow(operatorKey, {
    "X-Workspace": id,
    "Last-Event-ID": String(first.id),
  });
  await grant(admin, "track");
  await expect.poll(() => events.map(({ data }) => data.key)).toEqual(["run", "track"]);
  expect(events[0].frame).toEqual([String(events[0].id), "grant.created"]);
});

test("an instance admin follows all workspaces at once, across an erasure", async () => {
  const { events } = await follow(operatorKey, { "X-Workspace": "*" });
  const [a, b] = [server.workspace(), server.workspace()];
  await grant(a.admin, "add");
  await server.workspace().admin.delete("/assistant/workspace").expect(204);
  await grant(b.admin, "add");
  await expect.poll(() => events.map(({ workspace }) => workspace)).toEqual([a.id, b.id]);
});

test("a stream ends when its key is revoked, and tells nothing later", async () => {
  const workspace = server.workspace();
  const key = await workspace.key("viewer");
  const { events, ended } = await follow(key.secret);
  await workspace.admin.delete(`/assistant/keys/${key.id}`);
  await grant(workspace.admin, "add");
  await ended;
  expect(events).toEqual([]);
});
