import { expect, test } from "vitest";
import { check, grant, ruling } from "../support/api.ts";
import { takes, tool } from "../support/catalog.ts";
import { useServer } from "../support/server.ts";

const conditions = {
  dotted: "has(input.options.force)",
  optional: "input.?options.?force.orValue(false)",
  indexed: "input['options'][?'force'].orValue(false)",
  member: "'force' in input.options",
  looped: "input.edits.exists(edit, edit.op == 'remove')",
  first: "input.edits[0].op == 'remove'",
  names: "input.options.exists(name, name == 'force')",
  whole: "input.options == {'force': true}",
  twice: "input.edits.exists(e, has(e.force)) || input.moves.exists(m, has(m.Force))",
};

const server = useServer({
  tools: [
    ...Object.entries(conditions).map(([name, destructive_when]) =>
      tool(name, { destructive_when }),
    ),
    tool("declared", {
      destructive_when: conditions.dotted,
      input_schema: takes({ options: takes({ force: {}, Force: {} }), FORCE: {} }),
    }),
    tool("search", { write: false, conditional_write: true, write_when: "has(input.to.table)" }),
    tool("run", { input_schema: takes({ options: {} }) }),
  ],
});

const [ALLOWED, ASKED] = ["allow family_grant", "ask destructive"];

test.each([
  ...["dotted", "optional", "indexed", "member"].flatMap((name) => [
    [name, { options: { Force: true } }, ASKED],
    [name, { options: { forced: true, more: { Force: true } }, Force: true }, ALLOWED],
  ]),
  ...["looped", "first"].flatMap((name) => [
    [name, { edits: [{ op: "add", OP: "remove" }] }, ASKED],
    [name, { edits: [{ op: "add", text: "OP" }] }, ALLOWED],
  ]),
  ...["names", "whole"].flatMap((name) => [
    [name, { options: { Force: true } }, ASKED],
    [name, { options: { forced: "Force" } }, ALLOWED],
  ]),
  ["twice", { edits: [{ Force: true }], moves: [] }, ASKED],
  ["twice", { edits: [{ forced: true }], moves: [] }, ALLOWED],
  ["declared", { options: { Force: true } }, ALLOWED],
  ["declared", { options: { FORCE: true } }, ASKED],
  ["search", { to: { Table: "leads" } }, "ask no_grant"],
  ["search", { to: {} }, "allow read"],
])("the condition of %s on %j gives %s", async (name, input, expected) => {
  const { admin } = server.workspace();
  await grant(admin, "family:tables");
  expect(ruling(await check(admin, name, input))).toBe(expected);
});

test("a nested look-alike fails a grant's where", async () => {
  const { admin } = server.workspace();
  await grant(admin, "run", { where: { options: { command: "ls" } } });
  const run = async (options) => ruling(await check(admin, "run", { options }));
  expect(await run({ command: "ls" })).toBe("allow tool_grant");
  expect(await run({ command: "ls", Command: "rm" })).toBe("ask no_grant");
});
