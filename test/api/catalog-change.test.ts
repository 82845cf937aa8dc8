import { beforeAll, expect, test } from "vitest";
import { check, grant, openCard, read, resolve, restrict, ruling, submit } from "../support/api.ts";
import { takes, tool } from "../support/catalog.ts";
import { useServer } from "../support/server.ts";

const one = { input_schema: takes({ a: {} }) };
const two = { input_schema: takes({ a: {}, b: {} }) };

/** Each tool before and after a deploy. Null: it is gone. */
const deploy = {
  reworded: [one, { input_schema: takes({ a: { description: "New." } }), description: "New." }],
  widened: [one, two],
  pinned: [
    { ...one, revision: 1 },
    { ...two, revision: 1 },
  ],
  revised: [{ revision: 1 }, { revision: 2 }],
  hardened: [{}, { destructive: true }],
  reclassed: [{ write: false, conditional_write: true }, {}],
  removed: [{}, null],
  softened: [{ destructive: true }, {}],
  blocked: [{ write: false }, two],
  newcomer: [null, { area: "later" }],
  oldtimer: [{ area: "later" }, { area: "later" }],
};
const catalogAt = (step) =>
  Object.entries(deploy).flatMap(([name, steps]) => (steps[step] ? [tool(name, steps[step])] : []));

const server = useServer({ tools: catalogAt(0) });
const cards = {};
let granted;
let carded;

beforeAll(async () => {
  [granted, carded] = [server.workspace().admin, server.workspace().admin];
  const keys = [
    "reworded",
    "widened",
    "pinned",
    "revised",
    "hardened",
    "reclassed",
    "removed",
    "family:later",
  ];
  await Promise.all(keys.map((key) => grant(granted, key)));
  await restrict(granted, "blocked", "deny");
  for (const name of ["widened", "hardened", "removed", "softened"])
    cards[name] = await openCard(carded, name);
  for (const name of ["hardened", "removed"]) await resolve(carded, cards[name].id, "approve");
  await server.restart({ tools: catalogAt(1) });
});

test.each([
  ["reworded", "live", "allow tool_grant"],
  ["pinned", "live", "allow tool_grant"],
  ["widened", "stale", "ask no_grant"],
  ["revised", "stale", "ask no_grant"],
  ["reclassed", "stale", "ask no_grant"],
  ["hardened", "stale", "ask destructive"],
  ["removed", "stale", "deny unknown_tool"],
])("the grant on the %s tool is %s", async (name, status, expected) => {
  expect((await read(granted, `grants/?key=${name}`)).grants).toMatchObject([{ status }]);
  expect(ruling(await check(granted, name))).toBe(expected);
});

test("granting again renews a stale grant", async () => {
  await granted.post("/assistant/grants/").send({ key: "widened" }).expect(200);
  expect(ruling(await check(granted, "widened"))).toBe("allow tool_grant");
});

test("a family grant covers later tools, and a restriction outlives a change", async () => {
  expect(ruling(await check(granted, "newcomer"))).toBe("allow family_grant");
  expect(ruling(await check(granted, "blocked"))).toBe("deny restricted");
});

test("an approval does not cover an effect stricter than its card showed", async () => {
  expect(ruling(await submit(carded, cards.hardened.body))).toBe("deny tool_changed");
});

test("a call to a tool that is gone is denied, and keeps its labels", async () => {
  const result = await submit(carded, cards.removed.body);
  expect(result).toMatchObject({
    reason: "unknown_tool",
    call: { status: "denied", label: "Used removed" },
  });
});

test("no grant releases a card that showed a destructive effect", async () => {
  await grant(carded, "softened");
  expect(ruling(await submit(carded, cards.softened.body))).toBe("ask destructive");
});

test("a card for a tool that has changed cannot be remembered", async () => {
  const { body } = await resolve(carded, cards.widened.id, "approve", {
    remember: "always",
  }).expect(422);
  expect(body).toMatchObject({ code: "not_grantable", detail: expect.stringContaining("changed") });
});
