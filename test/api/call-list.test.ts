import { beforeAll, expect, test } from "vitest";
import { grant, newCall, openCard, read, readAll, resolve, submit } from "../support/api.ts";
import { useServer } from "../support/server.ts";
import { untilPast } from "../support/time.ts";

const server = useServer();

let admin;
let middle;
beforeAll(async () => {
  const workspace = server.workspace();
  ({ admin } = workspace);
  await submit(admin, newCall("list", {}, { tool_call_id: "read", user: "ann" }));
  const { call } = await submit(admin, newCall("nope", {}, { tool_call_id: "unknown" }));
  await untilPast(call.created_at);
  const card = await openCard(admin, "wipe", {}, { tool_call_id: "approved", user: "bob" });
  await resolve(await workspace.as("member", "bob"), card.id, "approve");
  await openCard(admin, "add", {}, { tool_call_id: "pending", thread_id: "other" });
  middle = card.call.created_at;
});

const names = async (query) =>
  (await readAll(admin, "calls", query)).map((call) => call.tool_call_id);

test.each([
  [{ limit: 1 }, ["pending", "approved", "unknown", "read"]],
  [{ status: "pending" }, ["pending"]],
  [{ status: "released" }, ["read"]],
  [{ thread_id: "other" }, ["pending"]],
  [{ tool: "nope" }, ["unknown"]],
  [{ user: "ann" }, ["read"]],
  [{ effect: "destructive" }, ["approved"]],
  [{ reason: "approved" }, ["approved"]],
  [{ reason: "unknown_tool" }, ["unknown"]],
  [{ resolved_by: "bob" }, ["approved"]],
  [{ resolved_by: "bob", user: "ann" }, []],
])("the list, newest first, with %j", async (query, expected) => {
  expect(await names(query)).toEqual(expected);
});

test("since takes in its instant, and until leaves it out", async () => {
  expect(await names({ since: middle })).toEqual(["pending", "approved"]);
  expect(await names({ since: "0001-01-01T00:00:00Z", until: middle })).toEqual([
    "unknown",
    "read",
  ]);
});

test("effect=write pages through granted writes and the others as one list", async () => {
  const { admin } = server.workspace();
  await grant(admin, "add");
  await grant(admin, "family:signals");
  for (let round = 0; round < 3; round++) {
    const tools = ["add", "track", "pay", "list", "wipe"];
    await Promise.all(tools.map((tool) => submit(admin, newCall(tool))));
  }
  const writes = (await readAll(admin, "calls")).filter(({ effect }) => effect === "write");
  expect(new Set(writes.map(({ reason }) => reason))).toEqual(
    new Set(["tool_grant", "family_grant", "not_grantable"]),
  );
  expect(await readAll(admin, "calls", { effect: "write", limit: 2 })).toEqual(writes);
});

test("calls that share a commit page and export without loss or repeat", async () => {
  const { admin } = server.workspace();
  for (let round = 0; round < 11; round++) {
    await Promise.all(Array.from({ length: 100 }, () => submit(admin, newCall("list"))));
  }
  const ids = (await readAll(admin, "calls", { limit: 97 })).map(({ id }) => id);
  expect([ids.length, new Set(ids).size]).toEqual([1100, 1100]);
  const { text } = await admin
    .get("/assistant/calls/?format=csv")
    .expect("Content-Type", /text\/csv/);
  expect(
    text
      .trimEnd()
      .split("\r\n")
      .map((line) => line.split(",")[0]),
  ).toEqual(["id", ...ids]);
});

test("a page of large inputs ends early, and its cursor goes on", async () => {
  const { admin } = server.workspace();
  for (let n = 0; n < 4; n++)
    await submit(admin, newCall("list", { text: "x".repeat(3 * 2 ** 20) }));
  expect((await read(admin, "calls/")).calls).toHaveLength(3);
  expect(await readAll(admin, "calls")).toHaveLength(4);
});

test.each([
  ["=1+1", "'=1+1"],
  ["+1", "'+1"],
  ["-1", "'-1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  ["\t=1", `"'\t=1"`],
  ['a,"b"\n=1', '"a,""b""\n=1"'],
])("the summary %j stays one cell of text", async (summary, cell) => {
  const { admin } = server.workspace();
  await submit(admin, newCall("list", {}, { summary }));
  expect((await admin.get("/assistant/calls/?format=csv")).text).toContain(`,${cell},`);
});
