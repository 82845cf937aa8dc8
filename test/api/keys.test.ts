import supertest from "supertest";
import { expect, test } from "vitest";
import { check, grant, inSeconds, newCall, read, readAll, submit } from "../support/api.ts";
import { operatorKey, useServer } from "../support/server.ts";
import { BRIEF_SECONDS, untilPast } from "../support/time.ts";

const server = useServer();

const me = (headers) => supertest(server.url).get("/assistant/me").set(headers);

async function instanceKey(role) {
  const request = server.as(operatorKey).post("/assistant/keys/");
  return (await request.send({ name: "back end", role, instance: true }).expect(201)).body;
}

test("a key works in either header, and in both at once", async () => {
  const workspace = server.workspace();
  const { secret } = await workspace.key("viewer", "ann");
  const [header, bearer] = [{ "X-API-Key": secret }, { Authorization: `bearer ${secret}` }];
  for (const headers of [header, bearer, { ...header, ...bearer }]) {
    expect((await me(headers)).body).toMatchObject({
      workspace: workspace.id,
      role: "viewer",
      user: "ann",
    });
  }
});

test.each([
  [{}],
  [{ "X-API-Key": "" }],
  [{ "X-API-Key": "assent_key_wrong" }],
  [{ Authorization: "Bearer a.b.c" }],
  [{ Authorization: `Basic ${operatorKey}` }],
  [{ Authorization: "Bearer other", "X-API-Key": operatorKey }],
  [{ Authorization: [`Bearer ${operatorKey}`, "Bearer other"] }],
])("%j is a 401", async (headers) => {
  const response = await me(headers)
    .expect(401)
    .expect("WWW-Authenticate", /^Bearer/);
  expect(response.body.code).toBe("unauthenticated");
});

test("a secret is shown once, and a revoked key stops at once", async () => {
  const workspace = server.workspace();
  const { id, secret } = await workspace.key("runtime");
  await me({ "X-API-Key": secret }).expect(200);
  for (const list of ["keys/", "events/"]) {
    expect(JSON.stringify(await read(workspace.admin, list))).not.toContain(secret);
  }
  await workspace.admin.delete(`/assistant/keys/${id}`).expect(204);
  await me({ "X-API-Key": secret }).expect(401);
});

test("a key stops when it expires", async () => {
  const request = { name: "brief", role: "viewer", expires_at: inSeconds(BRIEF_SECONDS) };
  const { body } = await server
    .workspace()
    .admin.post("/assistant/keys/")
    .send(request)
    .expect(201);
  await me({ "X-API-Key": body.secret }).expect(200);
  await untilPast(body.expires_at);
  expect((await me({ "X-API-Key": body.secret })).status).toBe(401);
});

test("a member always has a user", async () => {
  const { admin } = server.workspace();
  await admin.post("/assistant/keys/").send({ name: "m", role: "member" }).expect(422);
  await admin.post("/assistant/sign-in-links/").send({ role: "member" }).expect(422);
  const headers = { "X-API-Key": (await instanceKey("member")).secret, "X-Workspace": "w" };
  await me(headers).expect(422);
  expect((await me({ ...headers, "X-User": "ann" })).body.user).toBe("ann");
});

test("an instance key names its workspace, and may name its user in UTF-8", async () => {
  const key = { "X-API-Key": (await instanceKey("runtime")).secret };
  await me(key).expect(422);
  await me({ ...key, "X-Workspace": "no spaces" }).expect(422);
  await me({ ...key, "X-Workspace": "*" }).expect(403);
  const user = Buffer.from("José").toString("latin1");
  const { body } = await me({ ...key, "X-Workspace": "org|1", "X-User": user });
  expect(body).toMatchObject({ workspace: "org|1", user: "José", instance: true });
  expect((await me({ "X-API-Key": operatorKey })).body.workspace).toBe("default");
});

test("a workspace's key cannot name another workspace or user", async () => {
  const workspace = server.workspace();
  const key = { "X-API-Key": (await workspace.key("admin", "ann")).secret };
  await me({ ...key, "X-Workspace": workspace.id, "X-User": "ann" }).expect(200);
  for (const other of [{ "X-Workspace": "other" }, { "X-Workspace": "*" }, { "X-User": "bob" }]) {
    expect((await me({ ...key, ...other })).status).toBe(403);
  }
});

test("a credential with a user checks and submits for that user alone", async () => {
  const workspace = server.workspace();
  const runtime = await workspace.as("runtime", "ann");
  await grant(workspace.admin, "add", { user: "ann" });
  expect((await check(runtime, "add")).decision).toBe("allow");
  expect((await submit(runtime, newCall("add"))).call.user).toBe("ann");
  await runtime.post("/assistant/check").send({ tool: "add", user: "bob" }).expect(403);
  await runtime
    .post("/assistant/check/batch")
    .send({ checks: [{ tool: "add", user: "bob" }] })
    .expect(403);
  await runtime
    .post("/assistant/calls/")
    .send(newCall("add", {}, { user: "bob" }))
    .expect(403);
});

test("only an instance admin makes, sees and revokes instance keys", async () => {
  const { id } = await instanceKey("viewer");
  const workspace = server.workspace();
  const local = await workspace.as("admin");
  await local
    .post("/assistant/keys/")
    .send({ name: "x", role: "viewer", instance: true })
    .expect(403);
  await local.delete(`/assistant/keys/${id}`).expect(404);
  expect(await readAll(local, "keys")).toMatchObject([{ instance: false }]);
  expect((await readAll(workspace.admin, "keys", { limit: 1 })).map((key) => key.id)).toContain(id);
  await workspace.admin.delete(`/assistant/keys/${id}`).expect(204);
});

test("X-Workspace: * reaches neither grants nor calls", async () => {
  const { admin } = server.workspace("*");
  await admin.post("/assistant/grants/").send({ key: "add" }).expect(422);
  await admin.delete("/assistant/workspace").expect(422);
  expect((await admin.get("/assistant/calls/")).status).toBe(422);
});

test("a sign-in link is good once, for a key that lasts 12 hours and can sign out", async () => {
  const workspace = server.workspace();
  const link = await workspace.admin
    .post("/assistant/sign-in-links/")
    .send({ role: "member", user: "ann" });
  const [page, token] = link.body.url.split("#token=");
  expect(page).toBe(`${server.url}/sign-in`);

  const trade = () => supertest(server.url).post("/assistant/sessions/").send({ token });
  const [won, lost] = (await Promise.all([trade(), trade()])).toSorted(
    (a, b) => a.status - b.status,
  );
  expect([won.status, lost.status]).toEqual([201, 401]);
  expect(won.body).toMatchObject({ workspace: workspace.id, role: "member", user: "ann" });
  expect(Date.parse(won.body.expires_at) - Date.parse(won.body.created_at)).toBe(12 * 3_600_000);

  await server.as(won.body.secret).delete("/assistant/me").expect(204);
  await me({ "X-API-Key": won.body.secret }).expect(401);
  await (await workspace.as("viewer")).delete("/assistant/me").expect(403);
});
