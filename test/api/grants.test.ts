import { expect, test } from "vitest";
import { check, grant, inSeconds, read, readAll, ruling } from "../support/api.ts";
import { useServer } from "../support/server.ts";

const server = useServer();

test("a grant holds as soon as it is made, and not once it is revoked", async () => {
  const { admin } = server.workspace();
  expect(ruling(await check(admin, "add"))).toBe("ask no_grant");
  const { id } = await grant(admin, "add");
  expect(await check(admin, "add")).toMatchObject({
    decision: "allow",
    effect: "write",
    key: "add",
  });
  await admin.delete(`/assistant/grants/${id}`).expect(204);
  expect(ruling(await check(admin, "add"))).toBe("ask no_grant");
  await admin.delete(`/assistant/grants/${id}`).expect(404);
});

test("granting the same again replaces the grant", async () => {
  const { admin } = server.workspace();
  const first = await grant(admin, "add", {
    where: { table: "a", note: 1 },
    expires_at: inSeconds(60),
  });
  const again = await admin
    .post("/assistant/grants/")
    .send({ key: "add", where: { note: 1, table: "a" } });
  expect(again).toMatchObject({ status: 200, body: { id: first.id, expires_at: null } });
  expect((await read(admin, "grants/")).grants).toHaveLength(1);
});

test("of twenty racing grants of one key, one creates it", async () => {
  const { admin } = server.workspace();
  const racing = Array.from({ length: 20 }, () =>
    admin.post("/assistant/grants/").send({ key: "add" }),
  );
  const statuses = (await Promise.all(racing)).map(({ status }) => status);
  expect(statuses.toSorted((a, b) => a - b)).toEqual([...Array(19).fill(200), 201]);
});

test("limits hold alike for a view that was loaded and one that followed the events", async () => {
  for (const warm of [true, false]) {
    const { admin } = server.workspace();
    if (warm) await check(admin, "add");
    await grant(admin, "add", { thread_id: "t", user: "ann", where: { note: "a\u0000b" } });
    const decide = async (note, fields) => (await check(admin, "add", { note }, fields)).decision;
    expect(await decide("a\u0000b", { thread_id: "t", user: "ann" })).toBe("allow");
    expect(await decide("a\u0000c", { thread_id: "t", user: "ann" })).toBe("ask");
    expect(await decide("a\u0000b", { thread_id: "t" })).toBe("ask");
    expect(await decide("a\u0000b", { user: "ann" })).toBe("ask");
  }
});

test("a grant for a thread expires after 30 days unless told otherwise", async () => {
  const { created_at, expires_at } = await grant(server.workspace().admin, "add", {
    thread_id: "t",
  });
  expect(Date.parse(expires_at) - Date.parse(created_at)).toBe(30 * 86_400_000);
});

test.each([
  ["nope", "unknown tool"],
  ["Add", "unknown tool"],
  ["*", "unknown tool"],
  ["list", "a read"],
  ["wipe", "destructive"],
  ["pay", "not grantable"],
  ["ask_user", "questions"],
  ["family:nope", "unknown area"],
  ["family:billing", "no grantable write"],
])("a grant on %s is refused with its cause", async (key, cause) => {
  const { body } = await server
    .workspace()
    .admin.post("/assistant/grants/")
    .send({ key })
    .expect(422);
  expect(body).toMatchObject({ code: "not_grantable", errors: [{ pointer: "/key" }] });
  expect(body.detail).toContain(cause);
});

test.each([
  [{ key: "add", thread: "t" }, "/thread"],
  [{ key: "add", thread_id: null }, "/thread_id"],
  [{ key: "add", user: "" }, "/user"],
  [{ key: "add", expires_at: "2001-01-01T00:00:00Z" }, "/expires_at"],
  [{ key: "add", expires_at: "2999-02-30T00:00:00Z" }, "/expires_at"],
  [{ key: "add", expires_at: "2998-12-31T23:59:60Z" }, "/expires_at"],
  [{ key: "add", expires_at: "9999-12-31T23:59:59-10:00" }, "/expires_at"],
  [{ key: "add", where: {} }, "/where"],
  [{ key: "add", where: { tabel: "a" } }, "/where/tabel"],
  [{ key: "add", where: { table: "a".repeat(20_000) } }, "/where"],
  [{ key: "connect", where: { token: "t" } }, "/where/token"],
  [{ key: "family:tables", where: { table: "a" } }, "/where"],
])("a limit that cannot work is refused, and nothing is granted (%#)", async (request, pointer) => {
  const { admin } = server.workspace();
  const { body } = await admin.post("/assistant/grants/").send(request).expect(422);
  expect(body.errors[0].pointer).toBe(pointer);
  expect((await read(admin, "grants/")).grants).toEqual([]);
});

test("a limit in the wrong place is refused, not ignored", async () => {
  const { admin } = server.workspace();
  await admin.post("/assistant/grants/?user=ann").send({ key: "add" }).expect(422);
  await grant(admin, "add");
  await admin.delete("/assistant/grants/?key=add&user=ann").expect(422);
  await admin.delete("/assistant/grants/?key=add").send({ user: "ann" }).expect(422);
  await admin.delete("/assistant/grants/").expect(422);
  expect((await read(admin, "grants/")).grants).toHaveLength(1);
});

test("deleting by key takes every grant with that key, and succeeds with none", async () => {
  const { admin } = server.workspace();
  await Promise.all([
    grant(admin, "add"),
    grant(admin, "add", { user: "ann" }),
    grant(admin, "run"),
  ]);
  await admin.delete("/assistant/grants/?key=add").expect(204);
  await admin.delete("/assistant/grants/?key=add").expect(204);
  expect((await read(admin, "grants/")).grants).toMatchObject([{ key: "run" }]);
  expect((await check(admin, "add", {}, { user: "ann" })).decision).toBe("ask");
});

test("the list pages, filters, and hides other users' grants from a member", async () => {
  const workspace = server.workspace();
  for (const user of [undefined, "ann", "bob"]) await grant(workspace.admin, "add", { user });
  const users = async (agent, query) =>
    (await readAll(agent, "grants", query)).map(({ user }) => user);
  expect(await users(workspace.admin, { limit: 1 })).toEqual([null, "ann", "bob"]);
  expect(await users(workspace.admin, { standing: true })).toEqual([null]);
  expect(await users(workspace.admin, { standing: false })).toEqual(["ann", "bob"]);
  expect(await users(await workspace.as("member", "bob"), { limit: 1 })).toEqual([null, "bob"]);
});
