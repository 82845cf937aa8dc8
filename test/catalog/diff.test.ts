import { expect, test } from "vitest";
import { diffCatalogs } from "../../dist/catalog/diff.js";
import { buildCatalog } from "../../dist/catalog/load.js";
import { takes, tool } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

const read = { write: false };
const conditional = { write: false, conditional_write: true, write_when: "has(input.x)" };
const schema = (x, more) => ({ input_schema: { ...takes({ x }), ...more } });
const two = { input_schema: takes({ x: {}, y: {} }) };

/** The kinds of change that `a` has, beside a tool that stays. Null leaves `a` out. */
function kindsOf(was, now) {
  const catalog = (fields) => buildCatalog([tool("stays"), ...(fields ? [tool("a", fields)] : [])]);
  const diff = Object.entries(diffCatalogs(catalog(was), catalog(now)));
  return diff
    .flatMap(([kind, changes]) => (changes.some(({ key }) => key === "a") ? [kind] : []))
    .join(" ");
}

test.each([
  ["rewording", schema({}), { label: "Other", ...schema({ description: "New" }) }, ""],
  ["a write that becomes a read", {}, read, "looser stale"],
  ["a read that becomes a write", read, {}, "stricter"],
  ["a write that becomes destructive", {}, { destructive: true }, "stricter stale"],
  ["a tool that is destructive no more", { destructive: true }, {}, "looser"],
  ["a write that becomes grantable", { grantable: false }, {}, "looser"],
  ["a write that is grantable no more", {}, { grantable: false }, "stricter stale"],
  ["a conditional write that a family now covers", conditional, {}, "looser stricter stale"],
  ["another write_when", conditional, { ...conditional, write_when: "has(input.y)" }, "looser"],
  ["dropping write_when", conditional, { ...conditional, write_when: null }, "stricter"],
  ["a first destructive_when", {}, { destructive_when: "has(input.x)" }, "stricter"],
  ["dropping destructive_when", { destructive_when: "has(input.x)" }, {}, "looser"],
  ["dropping questions", { ...read, questions: true }, read, "looser"],
  ["another area", {}, { area: "other" }, "looser"],
  ["unmasking a secret", { secret_inputs: ["x"] }, {}, "looser"],
  ["another argument", schema({}), two, "stale"],
  [
    "another argument under one revision",
    { revision: 1, ...schema({}) },
    { revision: 1, ...two },
    "looser",
  ],
  ["another revision", { revision: 1 }, { revision: 2 }, "stale"],
  ["a wider enum", schema({ enum: [1] }), schema({ enum: [1, 2] }), "looser"],
  ["a narrower enum", schema({ enum: [1, 2] }), schema({ enum: [1] }), "stricter"],
  ["a higher maximum", schema({ maximum: 1 }), schema({ maximum: 2 }), "looser"],
  ["a required argument", schema({}), schema({}, { required: ["x"] }), "stricter"],
  ["opening a schema", schema({}, { additionalProperties: false }), schema({}), "looser"],
  ["a new read", null, read, "looser"],
  ["a new write in a grantable family", null, {}, "looser"],
  ["a new write in a new area", null, { area: "other" }, "added"],
  ["a new destructive tool", null, { destructive: true }, "added"],
  ["a write that is gone", {}, null, "stricter stale"],
])("%s is judged by what it lets run", (_, was, now, kinds) => {
  expect(kindsOf(was, now)).toBe(kinds);
});

test("the command exits 1 only if something is looser", async () => {
  const cwd = folderWith({
    "lax.json": { tools: [tool("a")] },
    "strict.json": { tools: [tool("a", { destructive: true })] },
  });
  const diff = (...args) => assent(["catalog", "diff", ...args], { cwd });

  expect(await diff("strict.json", "lax.json")).toMatchObject({
    status: 1,
    stdout: "Looser:\n  a: is destructive: was always, now never\n",
  });
  const { status, stdout } = await diff("lax.json", "strict.json", "--json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout).stale.map(({ key }) => key)).toEqual(["a", "family:tables"]);
});

test("an argument that comes or goes makes grants stale, and is not looser", () => {
  const taking = (...names) => {
    const properties = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
    return buildCatalog([
      tool("a", { input_schema: { properties, required: names, additionalProperties: false } }),
    ]);
  };
  for (const after of [taking("x"), taking("x", "y", "z")]) {
    expect(diffCatalogs(taking("x", "y"), after)).toMatchObject({
      looser: [],
      stale: [{ key: "a" }],
    });
  }
});
