import { expect, onTestFinished, test } from "vitest";
import { check, grant, read, readAll, restrict, ruling } from "../support/api.ts";
import { sampleTools, tool } from "../support/catalog.ts";
import { useServer } from "../support/server.ts";

const area = "Sales / CRM & más";
const server = useServer({ tools: [...sampleTools, tool("sync", { area })] });

test("a restriction beats a grant until it is lifted", async () => {
  const { admin } = server.workspace();
  await grant(admin, "add");
  await restrict(admin, "add", "ask");
  expect(ruling(await check(admin, "add"))).toBe("ask restricted");
  await restrict(admin, "add", "deny");
  expect(ruling(await check(admin, "add"))).toBe("deny restricted");
  await admin.delete("/assistant/restrictions/add").expect(204);
  await admin.delete("/assistant/restrictions/add").expect(204);
  expect(ruling(await check(admin, "add"))).toBe("allow tool_grant");
});

test("* pauses the assistant, reads included", async () => {
  const { admin } = server.workspace();
  await restrict(admin, "*", "deny");
  expect(await check(admin, "list")).toMatchObject({ decision: "deny", key: "*" });
});

test("an area's name may hold any text", async () => {
  const { admin } = server.workspace();
  await restrict(admin, `family:${area}`, "deny");
  expect(await check(admin, "sync")).toMatchObject({ decision: "deny", key: `family:${area}` });
});

test.each([
  ["nope", "deny"],
  ["family:nope", "deny"],
  ["add", "allow"],
])("%s cannot be restricted to %s", async (key, decision) => {
  const response = await server
    .workspace()
    .admin.put(`/assistant/restrictions/${key}`)
    .send({ decision });
  expect(response.status).toBe(422);
});

test("the operator's restriction holds in every workspace, and none can lift it", async () => {
  const [known, unseen, all] = [server.workspace(), server.workspace(), server.workspace("*")];
  await grant(known.admin, "run");
  await restrict(known.admin, "run", "ask");
  await check(known.admin, "run");
  await restrict(all.admin, "run", "deny");
  onTestFinished(() => all.admin.delete("/assistant/restrictions/run"));

  expect(await readAll(known.admin, "restrictions", { limit: 1 })).toMatchObject([
    { key: "run", decision: "deny", inherited: true },
    { key: "run", decision: "ask", inherited: false },
  ]);
  await known.admin.delete("/assistant/restrictions/run").expect(204);
  for (const { admin } of [known, unseen])
    expect(ruling(await check(admin, "run"))).toBe("deny restricted");

  await all.admin.delete("/assistant/restrictions/run").expect(204);
  expect(ruling(await check(known.admin, "run"))).toBe("allow tool_grant");
  expect((await read(unseen.admin, "restrictions/")).restrictions).toEqual([]);
});
