import { expect, test } from "vitest";
import { grant, inSeconds, read, restrict } from "../support/api.ts";
import { sampleTools } from "../support/catalog.ts";
import { useServer } from "../support/server.ts";
import { BRIEF_SECONDS, untilPast } from "../support/time.ts";

const server = useServer();

const byName = async (agent) =>
  Object.fromEntries((await read(agent, "tools/")).tools.map((tool) => [tool.name, tool]));

test("the list has every tool, in catalogue order, with every field", async () => {
  const { tools } = await read(server.workspace().admin, "tools/");
  expect(tools.map(({ name }) => name)).toEqual(sampleTools.map(({ name }) => name));
  expect(tools[1]).toEqual({
    name: "add",
    area: "tables",
    action_label: "Use add",
    running_label: "Using add",
    label: "Used add",
    description: "The add tool.",
    write: true,
    conditional_write: false,
    destructive: false,
    grantable: true,
    tier: "builtin",
    parent: null,
    conditional_destructive: false,
    questions: false,
    granted: false,
    granted_by: null,
    restricted_by: null,
    decision: "ask",
  });
});

test("reads and destructive tools are never grantable", async () => {
  const { list, wipe, edit, search } = await byName(server.workspace().admin);
  expect([list, wipe, edit, search].map(({ grantable }) => grantable)).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(edit.conditional_destructive).toBe(true);
});

test("the list shows the workspace's standing settings", async () => {
  const { admin } = server.workspace();
  for (const key of ["family:tables", "family:signals", "add"]) await grant(admin, key);
  await grant(admin, "run", { user: "ann" });
  await restrict(admin, "rename", "deny");

  expect(await byName(admin)).toMatchObject({
    add: { granted: true, granted_by: "add", decision: "allow" },
    edit: { granted: true, granted_by: "family:tables", decision: "allow" },
    rename: { granted: true, restricted_by: "rename", decision: "deny" },
    list: { granted: false, decision: "allow" },
    wipe: { granted: false, granted_by: null, decision: "ask" },
    search: { granted: false, decision: "ask" },
    run: { granted: false, decision: "ask" },
  });
  expect((await byName(server.workspace().admin)).add.granted).toBe(false);
});

test("the ETag holds until the settings change", async () => {
  const { admin } = server.workspace();
  const { etag } = (await admin.get("/assistant/tools")).headers;
  await admin.get("/assistant/tools/").set("If-None-Match", `"x", W/${etag}`).expect(304);
  await grant(admin, "add");
  const changed = await admin.get("/assistant/tools/").set("If-None-Match", etag).expect(200);
  expect(changed.headers.etag).not.toBe(etag);
});

test("a grant leaves the list when it expires", async () => {
  const { admin } = server.workspace();
  const { expires_at } = await grant(admin, "add", { expires_at: inSeconds(BRIEF_SECONDS) });
  expect((await byName(admin)).add.granted).toBe(true);
  await untilPast(expires_at);
  expect((await byName(admin)).add).toMatchObject({ granted: false, decision: "ask" });
  expect((await read(admin, "grants/")).grants[0].status).toBe("expired");
});

test.each([
  ["area=signals", ["search", "track"]],
  ["parent=list", ["rename"]],
  ["area=signals&parent=list", []],
  ["area=none", []],
])("?%s filters the list", async (query, names) => {
  const { tools } = await read(server.workspace().admin, `tools/?${query}`);
  expect(tools.map(({ name }) => name)).toEqual(names);
});

test("one tool comes with its schema and conditions", async () => {
  const { admin } = server.workspace();
  const { input_schema, write_when } = sampleTools.find(({ name }) => name === "search");
  expect(await read(admin, "tools/search")).toMatchObject({
    input_schema,
    write_when,
    decision: "ask",
  });
  await admin.get("/assistant/tools/Search").expect(404);
});
