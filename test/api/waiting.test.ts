import { expect, test, vi } from "vitest";
import {
  grant,
  newCall,
  openCard,
  read,
  resolve,
  restrict,
  ruling,
  submit,
} from "../support/api.ts";
import { untilHeld } from "../support/held.ts";
import { useServer } from "../support/server.ts";
import { UNDER_A_MINUTE } from "../support/time.ts";

const server = useServer();

vi.setConfig({ testTimeout: UNDER_A_MINUTE });

test.each([
  ["an approval", (admin, id) => resolve(admin, id, "approve"), "allow approved"],
  ["a decline", (admin, id) => resolve(admin, id, "decline"), "deny declined"],
  ["a cancellation", (admin, id) => admin.post(`/assistant/calls/${id}/cancel`), "deny cancelled"],
  ["a grant", (admin) => grant(admin, "family:tables"), "allow family_grant"],
  ["a restriction", (admin) => restrict(admin, "*", "deny"), "deny restricted"],
  ["offboarding", (admin) => admin.delete("/assistant/users/ann"), "deny cancelled"],
])("%s ends a held submit", async (_, act, expected) => {
  const { admin } = server.workspace();
  const { id, body } = await openCard(admin, "add", {}, { user: "ann" });
  const held = submit(admin, body, { wait: 60 });
  await untilHeld(server, 1);
  await act(admin, id);
  expect(ruling(await held)).toBe(expected);
});

test("a held submit that nobody answers still asks when its wait is over", async () => {
  const result = await submit(server.workspace().admin, newCall("wipe", {}, { wait: 0.2 }));
  expect(result).toMatchObject({ decision: "ask", call: { status: "pending" } });
});

test("a held submit hears that its card has expired", async () => {
  const body = newCall("wipe", {}, { wait: 60, expires_in: 0.3 });
  expect(ruling(await submit(server.workspace().admin, body))).toBe("deny expired");
});

test("of several held submits of one call, one gets the allow", async () => {
  const { admin } = server.workspace();
  const { id, body } = await openCard(admin);
  const held = Array.from({ length: 10 }, () => submit(admin, body, { wait: 60 }));
  await untilHeld(server, 10);
  await resolve(admin, id, "approve");
  expect((await Promise.all(held)).filter(({ decision }) => decision === "allow")).toHaveLength(1);
});

test("a held submit whose key is revoked gets a 401, and releases nothing", async () => {
  const workspace = server.workspace();
  const key = await workspace.key("runtime");
  const { id, body } = await openCard(workspace.admin);
  const held = server
    .as(key.secret)
    .post("/assistant/calls/")
    .send({ ...body, wait: 60 })
    .then(({ status }) => status);
  await untilHeld(server, 1);
  await workspace.admin.delete(`/assistant/keys/${key.id}`);
  await resolve(workspace.admin, id, "approve");
  expect(await held).toBe(401);
  expect((await read(workspace.admin, `calls/${id}`)).status).toBe("approved");
});

test("a held submit whose client has gone releases nothing", async () => {
  const { admin } = server.workspace();
  const { id, body } = await openCard(admin);
  const request = admin.post("/assistant/calls/").send({ ...body, wait: 60 });
  request.catch(() => {});
  await untilHeld(server, 1);
  request.abort();
  await untilHeld(server, 0);
  await resolve(admin, id, "approve");
  expect(ruling(await submit(admin, body))).toBe("allow approved");
});
