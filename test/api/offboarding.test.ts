import supertest from "supertest";
import { expect, test } from "vitest";
import { unique, useServer } from "../support/server.ts";

const server = useServer();

const keyBy = async (maker, fields) =>
  (
    await maker
      .post("/assistant/keys/")
      .send({ name: "key", ...fields })
      .expect(201)
  ).body.secret;

const statusesIn = ({ id }, keys) =>
  Promise.all(
    keys.map(
      async (key) => (await server.as(key, { "X-Workspace": id }).get("/assistant/me")).status,
    ),
  );

test("an instance admin's offboarding revokes the user's instance keys, and no other", async () => {
  const workspace = server.workspace();
  const ann = unique("ann");
  const instanceKey = (user) => keyBy(workspace.admin, { role: "admin", instance: true, user });
  const keys = [await instanceKey(ann), await instanceKey("bob"), await instanceKey()];

  await workspace.admin.delete(`/assistant/users/${ann}`).expect(204);
  expect(await statusesIn(workspace, keys)).toEqual([401, 200, 200]);
});

test("a workspace's admin cannot revoke an instance key by offboarding its user", async () => {
  const workspace = server.workspace();
  const ann = unique("ann");
  const key = await keyBy(workspace.admin, { role: "admin", instance: true, user: ann });

  await (await workspace.as("admin", "bob")).delete(`/assistant/users/${ann}`).expect(204);
  expect(await statusesIn(workspace, [key])).toEqual([200]);
});

test("offboarding revokes the admin keys and links that the user made for nobody", async () => {
  const workspace = server.workspace();
  const ann = await workspace.as("admin", "ann");
  const link = await ann.post("/assistant/sign-in-links/").send({ role: "admin" }).expect(201);
  const keys = [
    await keyBy(ann, { role: "admin" }),
    await keyBy(ann, { role: "runtime" }),
    await keyBy(ann, { role: "admin", user: "bob" }),
    await keyBy(workspace.admin, { role: "admin" }),
  ];

  await workspace.admin.delete("/assistant/users/ann").expect(204);
  expect(await statusesIn(workspace, keys)).toEqual([401, 200, 200, 200]);
  const token = link.body.url.split("#token=")[1];
  await supertest(server.url).post("/assistant/sessions/").send({ token }).expect(401);
});
