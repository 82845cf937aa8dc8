import fc from "fast-check";
import { expect, test } from "vitest";
import { catalog, decideIn, NOW } from "./engine.ts";
import { naiveDecide } from "./naive-model.ts";

const oneOf = (...values) => fc.constantFrom(...values);
const mostlyNull = (...values) => oneOf(null, null, null, ...values);
const names = catalog.tools.map(({ name }) => name);
const keys = [...names, ...catalog.byFamily.keys()];

const inputs = [
  {},
  { table: "a" },
  { table: "b", note: { x: [1] } },
  { table: 1 },
  { table_id: "t" },
  { table_id: null },
  { method: "delete" },
  { method: "update" },
  { questions: [{ id: "a", prompt: "Why?", type: "text" }] },
];

const aCall = fc.record({
  tool: oneOf(...names, "nope"),
  input: oneOf(...inputs),
  thread_id: oneOf(undefined, "x", "y"),
  user: oneOf(null, "x", "y"),
});

// Also grants that the API would refuse: the engine must not rely on that.
const aGrant = fc
  .tuple(
    fc.record({
      key: oneOf(...keys),
      thread_id: mostlyNull("x", "y"),
      user: mostlyNull("x", "y"),
      where: mostlyNull(...inputs.slice(1, 3), { note: { x: [1] } }, { table_id: "t" }),
      expires_at: mostlyNull(NOW - 1, NOW, NOW + 1),
    }),
    mostlyNull({ fingerprint: "stale" }),
  )
  .map(([grant, stale]) => ({ ...grant, ...stale }));

const identity = ({ key, thread_id, user, where }) => JSON.stringify([key, thread_id, user, where]);
const aRestriction = fc.tuple(oneOf(...keys, "*"), oneOf("ask", "deny"));
const someRestrictions = fc.array(aRestriction, { maxLength: 2 }).map(Object.fromEntries);
const someSettings = fc.record({
  grants: fc.uniqueArray(aGrant, { selector: identity, maxLength: 40, size: "max" }),
  restrictions: someRestrictions,
  inherited: someRestrictions,
});

const forAll = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 2000 });
const rank = ({ decision }) => ["allow", "ask", "deny"].indexOf(decision);

test("the engine agrees with a naive model, on cases that reach every rule", async () => {
  const reached = new Set();
  await forAll(someSettings, aCall, async (settings, call) => {
    const { decision, reason, effect } = await decideIn(settings, call);
    expect([decision, reason, effect]).toEqual(naiveDecide(settings, call, NOW));
    reached.add(`${decision} ${reason}`);
  });
  expect(reached.size).toBe(11);
});

test("no grant reaches a destructive or non-grantable call", async () => {
  const guarded = oneOf({ tool: "wipe" }, { tool: "pay" }, { tool: "edit", input: inputs[6] });
  await forAll(someSettings, aCall, guarded, async (settings, call, target) => {
    expect((await decideIn(settings, { ...call, ...target })).decision).not.toBe("allow");
  });
});

test("no family grant reaches a conditional write", async () => {
  await forAll(someSettings, aCall, async (settings, call) => {
    const grants = settings.grants.filter(({ key }) => key !== "search");
    const writing = { ...call, tool: "search", input: { table_id: "t" } };
    expect((await decideIn({ ...settings, grants }, writing)).decision).not.toBe("allow");
  });
});

test("a restriction never loosens a decision", async () => {
  const level = oneOf("restrictions", "inherited");
  await forAll(someSettings, aCall, level, aRestriction, async (settings, call, at, [key, to]) => {
    const tightened = { ...settings, [at]: { [key]: to, ...settings[at] } };
    const [before, after] = [await decideIn(settings, call), await decideIn(tightened, call)];
    expect(rank(after)).toBeGreaterThanOrEqual(rank(before));
  });
});

test("a grant never tightens a decision", async () => {
  await forAll(someSettings, aCall, async (settings, call) => {
    const without = await decideIn({ ...settings, grants: settings.grants.slice(10) }, call);
    expect(rank(await decideIn(settings, call))).toBeLessThanOrEqual(rank(without));
  });
});

test("the order of grants and restrictions never matters", async () => {
  const reversed = (object) => Object.fromEntries(Object.entries(object).toReversed());
  await forAll(someSettings, aCall, async (settings, call) => {
    const backwards = {
      grants: settings.grants.toReversed(),
      restrictions: reversed(settings.restrictions),
      inherited: reversed(settings.inherited),
    };
    expect(await decideIn(backwards, call)).toEqual(await decideIn(settings, call));
  });
});

test("a revoked grant leaves no trace, and takes no other with it", async () => {
  await forAll(someSettings, aCall, async (settings, call) => {
    const kept = { ...settings, grants: settings.grants.slice(15) };
    const revoked = settings.grants.slice(0, 15);
    expect(await decideIn({ ...kept, revoked }, call)).toEqual(await decideIn(kept, call));
  });
});
