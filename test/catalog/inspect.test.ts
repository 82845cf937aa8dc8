import { describe, expect, test } from "vitest";
import { buildCatalog } from "../../dist/catalog/load.js";
import { takes, tool } from "../support/catalog.ts";

const catalogOf = (fields) => buildCatalog([tool("a", fields)]);
const inspect = async (fields, input) =>
  (await catalogOf(fields).inspect([{ tool: "a", input }]))[0];
const faultOf = async (schema, x) =>
  (await inspect({ input_schema: takes({ x: schema }) }, { x })).fault;

describe("a schema", () => {
  test.each([
    [{ type: "integer" }, "1", "input.x must be integer"],
    [{ type: ["string", "null"] }, 1, "input.x must be string or null"],
    [{ enum: ["a", "b"] }, "c", 'input.x must be one of "a", "b"'],
    [{ items: { required: ["id"] } }, [{ id: 1 }, {}], "input.x[1].id is required"],
    [{ required: ["constructor"] }, {}, "input.x.constructor is required"],
    [{ additionalProperties: false }, { y: 1 }, "input.x.y is not a known argument"],
    [
      { anyOf: [{ type: "string" }, { type: "null" }] },
      1,
      "input.x must be string, or input.x must be null",
    ],
    [
      { uniqueItems: true },
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
      "input.x must not repeat an item",
    ],
    [{ uniqueItems: true }, [1, "1", { toJSON: 1 }, { valueOf: 1 }], null],
    [{ format: "email" }, "nobody", null],
    [{ multipleOf: 0.01 }, 0.07, null],
    [{ multipleOf: 0.01 }, 123456789012.34, null],
    [{ multipleOf: 0.01 }, 0.0700000000001, "input.x must be a multiple of 0.01"],
    [{ multipleOf: 1e9 }, 1, "input.x must be a multiple of 1000000000"],
    [{ id: "x", type: "string" }, "a", null],
    [{ pattern: "^[\\w-.]+$" }, "a-b.c", null],
  ])("%j makes of %j: %s", async (schema, value, fault) => {
    expect(await faultOf(schema, value)).toBe(fault);
  });

  test("is read in the dialect that it names", async () => {
    const $schema = "http://json-schema.org/draft-07/schema#";
    const input_schema = { $schema, ...takes({ x: { items: [{ type: "string" }] } }) };
    expect((await inspect({ input_schema }, { x: [1] })).fault).toBe("input.x[0] must be string");
  });

  test("that names no dialect is read as draft-07 if only that fits", async () => {
    const pair = { items: [{ type: "string" }], additionalItems: false };
    expect(await faultOf(pair, ["a"])).toBeNull();
    expect(await faultOf(pair, ["a", "b"])).toMatch(/more than 1 item/);
  });

  test("fills in no default", async () => {
    const input = {};
    await inspect({ input_schema: takes({ x: { default: 1 } }) }, input);
    expect(input).toEqual({});
  });

  test("may share its id with another tool's", () => {
    const needs = (name) =>
      tool(name, { input_schema: { $id: "urn:example:input", required: [name] } });
    const findings = buildCatalog([needs("a"), needs("b")]).inspect([{ tool: "a" }, { tool: "b" }]);
    expect(findings).toMatchObject([
      { fault: "input.a is required" },
      { fault: "input.b is required" },
    ]);
  });

  test("gives a fault of bounded length", async () => {
    const fault = await faultOf({ additionalProperties: false }, { ["k".repeat(100_000)]: 1 });
    expect(fault).toMatch(/^input\.x\.k{100,120}… is not a known argument$/);
  });

  test.each([
    { additionalProperties: false },
    { additionalProperties: { type: "number" } },
    { propertyNames: { maxLength: 1 } },
    { anyOf: [{ additionalProperties: false }, { type: "string" }] },
  ])("%j names nothing within a secret", async (schema) => {
    const fields = { input_schema: takes({ token: schema }), secret_inputs: ["token"] };
    const { fault } = await inspect(fields, { token: { hunter2: "hunter3" } });
    expect(fault).toContain("input.token");
    expect(fault).not.toContain("hunter");
  });
});

test.each([
  ["input.a == 1", { a: 1 }, true],
  ["input.a == 1", { a: 2 }, false],
  ["input.a == 1", {}, true],
  ["input.a", { a: 0 }, true],
  ["input.a == 1", { a: 2, constructor: "x" }, false],
  ["input.a.b == 1", { a: { b: 2, constructor: null } }, false],
  ["has(input.toString)", {}, false],
  ["has(input.method)", { Method: "delete" }, true],
  ["input.task == 'delete'", { task: "add", taſk: "delete" }, true],
  ["has(input.method)", { Methods: "delete" }, false],
  ["input.a.matches('(?i)^drop')", { a: "DROP x" }, true],
  ["input.a.matches('(?i)^drop')", { a: "select" }, false],
  ["input.a.matches('(?is)^a.b')", { a: "A\nB" }, true],
  ["input.a.matches('(?i)^drop')", { a: 1 }, true],
  ["input.a.exists(b, b.matches('(?i)^drop'))", { a: ["select"] }, false],
  ["matches(input.a, '^drop')", { a: "DROP" }, false],
  [String.raw`input.a.matches(r'^\p{Lu}')`, { a: "é" }, false],
  ["input.?force.orValue(false)", {}, false],
  ["input.?force.orValue(false)", { force: true }, true],
])("the condition %s on %j counts as %s", async (destructive_when, input, holds) => {
  expect((await inspect({ destructive_when }, input)).destructiveWhen).toBe(holds);
});

test("an argument that the schema declares is no look-alike of another", async () => {
  const fields = { destructive_when: "has(input.d)", input_schema: takes({ d: {}, D: {} }) };
  expect((await inspect(fields, { D: 1 })).destructiveWhen).toBe(false);
});

test("conditions are evaluated though the schema fails", async () => {
  const fields = { write: false, conditional_write: true, write_when: "has(input.b)" };
  expect(await inspect({ ...fields, input_schema: { required: ["a"] } }, {})).toEqual({
    fault: "input.a is required",
    writeWhen: false,
    destructiveWhen: false,
  });
});

const question = { id: "q", prompt: "Which?", type: "text" };

test.each([
  [[question], null],
  [[], "input.questions must NOT have fewer than 1 items"],
  [[{ id: "q", type: "text" }], "input.questions[0].prompt is required"],
  [[question, question], "input.questions[1].id repeats the id of an earlier question"],
  [[{ ...question, type: "multi_select" }], "input.questions[0].options must offer a choice"],
])("a questions tool makes of %j: %s", async (questions, fault) => {
  expect((await inspect({ write: false, questions: true }, { questions })).fault).toBe(fault);
});

describe("the time limit", () => {
  const pattern = "^(\\w+\\s?)*$";
  const stalls = { x: "An ordinary sentence that happens to end with a full stop." };
  const backtracking = { input_schema: takes({ x: { pattern } }) };

  test("is no cause to wait for an honest input", () => {
    const findings = catalogOf({ input_schema: takes({ x: { pattern: "^[a-z]+$" } }) }).inspect([
      { tool: "a" },
    ]);
    expect(findings).toEqual([{ fault: null, writeWhen: true, destructiveWhen: false }]);
  });

  test("makes an input that stalls a pattern invalid", async () => {
    expect((await inspect(backtracking, stalls)).fault).toMatch(/took too long/);
  });

  test("spends no more on an input once it has overrun", async () => {
    const fields = { ...backtracking, destructive_when: "has(input.y)" };
    expect((await inspect(fields, stalls)).destructiveWhen).toBe(true);
  });

  test("stops references that branch without end", async () => {
    const $defs = Object.fromEntries(
      Array.from({ length: 50 }, (_, n) => {
        const next = { $ref: `#/$defs/d${n + 1}` };
        return [`d${n}`, { allOf: [next, next] }];
      }),
    );
    const input_schema = { $ref: "#/$defs/d0", $defs: { ...$defs, d50: { type: "object" } } };
    expect((await inspect({ input_schema }, {})).fault).toMatch(/took too long/);
  });

  test.each([
    [`input.x.matches(r'${pattern}')`, stalls],
    ["input.x.exists(a, input.x.exists(b, a + b < 0.0))", { x: Array(50_000).fill(1) }],
  ])("counts %s as true, and spares the other condition", async (write_when, input) => {
    const fields = {
      write: false,
      conditional_write: true,
      write_when,
      destructive_when: "has(input.y)",
    };
    expect(await inspect(fields, input)).toEqual({
      fault: null,
      writeWhen: true,
      destructiveWhen: false,
    });
  });

  test("passes honest inputs of some megabytes", async () => {
    const rows = Array.from({ length: 200_000 }, (_, id) => ({ id, tag: "ab" }));
    const input_schema = takes({
      rows: { uniqueItems: true, items: takes({ tag: { pattern: "(a|b)+" } }) },
    });
    const destructive_when = "input.rows.exists(row, row.id < 0)";
    expect(await inspect({ input_schema, destructive_when }, { rows })).toMatchObject({
      fault: null,
      destructiveWhen: false,
    });
  });

  test("answers the honest calls of a hostile batch, and lets other work run meanwhile", async () => {
    const calls = Array.from({ length: 200 }, (_, n) => ({
      tool: "a",
      input: n % 2 ? { x: "ok" } : stalls,
    }));
    let turns = 0;
    const timer = setInterval(() => turns++, 1);
    const findings = await catalogOf(backtracking).inspect(calls);
    clearInterval(timer);
    expect(findings.map(({ fault }) => fault === null)).toEqual(calls.map((_, n) => n % 2 === 1));
    expect(turns).toBeGreaterThan(50);
  });
});
