import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildCatalog } from "../../dist/catalog/load.js";
import { takes, tool } from "../support/catalog.ts";

const built = (fields) => buildCatalog([tool("a", fields)]).tools[0];
const conditional = { write: false, conditional_write: true };
const closed = { ...takes({ token: {} }), additionalProperties: false };
const argument = (schema, more) => ({ input_schema: { ...takes({ x: schema }), ...more } });
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";

test("a tool gets every default, and is frozen", () => {
  const entry = built({ input_schema: takes({ b: {}, a: {} }) });
  expect(entry).toMatchObject({
    conditional_write: false,
    destructive: false,
    grantable: true,
    tier: "builtin",
    parent: null,
    secret_inputs: [],
    family: "family:tables",
    argumentNames: ["a", "b"],
  });
  expect(() => (entry.input_schema.properties.c = {})).toThrow(TypeError);
});

test("a read and a destructive tool are never grantable, whatever the file says", () => {
  expect(built({ write: false, grantable: true, parent: null }).grantable).toBe(false);
  expect(built({ destructive: true, grantable: true }).grantable).toBe(false);
});

test("names that objects inherit are names like any other", () => {
  const catalog = buildCatalog([tool("__proto__", { area: "constructor" })]);
  expect(catalog.byFamily.get("family:constructor")).toEqual([catalog.byName.get("__proto__")]);
  expect(catalog.inspect([{ tool: "constructor" }])).toEqual([undefined]);
});

describe("a fingerprint", () => {
  const print = (fields) => built({ input_schema: takes({ a: {}, b: {} }), ...fields }).fingerprint;

  test("outlasts rewording and reordering", () => {
    expect(print({ label: "Other", input_schema: takes({ b: {}, a: { title: "A" } }) })).toBe(
      print(),
    );
  });

  test("changes with the class, the arguments or the revision", () => {
    const changes = [
      {},
      conditional,
      { input_schema: takes({ a: {} }) },
      { revision: 1 },
      { revision: 2 },
    ];
    expect(new Set(changes.map(print)).size).toBe(changes.length);
  });

  test("ignores the arguments of a tool that has a revision", () => {
    expect(print({ revision: 1, input_schema: takes({}) })).toBe(print({ revision: "1" }));
  });
});

test.each([
  [{ name: "family:a" }, /name must be 1 to 128 .*"family:a"/],
  [{ name: "a".repeat(129) }, /name must be 1 to 128/],
  [{ area: "one\ntwo" }, /area must be one line/],
  [{ area: "a".repeat(257) }, /area must NOT have more than 256/],
  [{ label: " " }, /label must be text that is not empty/],
  [{ label: "a\0" }, /label must be text/],
  [{ write: undefined }, /write is missing/],
  [{ write: "no" }, /write must be true or false, but is "no"/],
  [{ revision: 1.1 }, /revision must be text or a whole number/],
  [{ inputSchema: {} }, /did you mean input_schema/],
  [{ conditional_write: true }, /conditional_write cannot stand beside/],
  [{ write_when: "true" }, /write_when needs `conditional_write/],
  [{ ...conditional, destructive: true }, /destructive needs `write: true`/],
  [{ write: false, destructive_when: "true" }, /destructive_when needs/],
  [{ questions: true }, /questions needs `write: false`/],
  [{ write: false, questions: true, secret_inputs: ["questions"] }, /cannot name "questions"/],
  [{ parent: "a" }, /parent needs `tier: extended`/],
  [{ tier: "extended", parent: "b" }, /parent "b" is not in the catalogue/],
  [{ tier: "extended", parent: "a" }, /must be a built-in/],
  [{ input_schema: closed, secret_inputs: ["tokn"] }, /secret_inputs\[0\] names "tokn"/],
  [{ input_schema: closed, destructive_when: "has(input.tokn)" }, /destructive_when names "tokn"/],
  [{ destructive_when: "input.a ==" }, /is not valid CEL/],
  [{ destructive_when: "method == 'a'" }, /Unknown variable: method/],
  [{ destructive_when: "size(input)" }, /must give a boolean, but gives int/],
  [{ destructive_when: "input.a.matches('a(?i)drop')" }, /has no \(\?i\)/],
  [{ destructive_when: "matches(input.a, '(')" }, /is not a usable regular expression/],
  [{ input_schema: closed, destructive_when: "input.?tokn.hasValue()" }, /names "tokn"/],
  [argument({ items: [{}], unevaluatedItems: false }), /x\.items must be object/],
  [{ destructive_when: "input.a.matches('[[:alpha:]]')" }, /has no \[:alpha:\]/],
  [{ destructive_when: String.raw`input.a.matches(r'\Adrop')` }, /has no \\A/],
  [{ input_schema: { type: "string" } }, /type must be "object"/],
  [{ input_schema: { $async: true } }, /\$async is not supported/],
  [{ input_schema: { $schema: "https://example.com/own" } }, /must name draft-07 or 2020-12/],
  [{ input_schema: { allOf: [{ $ref: "#" }] } }, /leads back to itself/],
  [argument({ $ref: "#/$defs/gone" }), /x\.\$ref "#\/\$defs\/gone" points to nothing/],
  [argument({ $ref: "https://example.com/a.json" }), /points to nothing/],
  [argument({ pattern: "(" }), /x\.pattern "\(" is not a usable regular expression/],
  [argument({ enum: [] }), /x\.enum is empty/],
  [argument({ nullable: true }), /x\.nullable is not JSON Schema/],
  [argument({ $ref: "#/$defs/a" }, { $schema: DRAFT_07, $defs: { a: { type: "int" } } }), /int/],
  [{ input_schema: JSON.parse('{"properties": {"__proto__": {}}}') }, /__proto__/],
])("%j is refused", (fields, message) => {
  expect(() => built(fields)).toThrow(message);
});

test("references that lead too deep to compile are refused at load", () => {
  const chain = Array.from({ length: 250 }, (_, n) => [
    n,
    { items: { items: { items: { $ref: `#/$defs/${(n + 1) % 250}` } } } },
  ]);
  const fields = argument({ $ref: "#/$defs/0" }, { $defs: Object.fromEntries(chain) });
  expect(() => built(fields)).toThrow("input_schema cannot be compiled");
});

test("two areas that differ only in case or spacing are refused", () => {
  const tools = [tool("a", { area: "Buying signals" }), tool("b", { area: "buying  signals " })];
  expect(() => buildCatalog(tools)).toThrow(/tool b: area .* differs only in case, spacing/);
});

test("only the first thousand problems are listed", () => {
  const entries = Array.from({ length: 100_000 }, () => ({}));
  expect(() => buildCatalog(entries)).toThrow(/^.* over 1000 problems.*(\n.*){1000}$/);
});

test("an entry that is no mapping has just that problem", () => {
  expect(() => buildCatalog(["a"])).toThrow(/has a problem:\n.*must be a mapping/);
});

test("a problem spells out what a terminal would obey", () => {
  expect(() => built({ "\u001b[2J": 1 })).toThrow(String.raw`\u001b[2J is not a known field`);
});

test("any schema that loads also compiles on first use", () => {
  const { schema } = fc.letrec((tie) => {
    const part = fc.oneof({ maxDepth: 3 }, fc.constantFrom({}, true, false), tie("schema"));
    const named = fc.dictionary(fc.constantFrom("a", "b/c", "$id"), part, {
      noNullPrototype: true,
    });
    const list = fc.array(part, { minLength: 1, maxLength: 2 });
    const keywords = {
      $ref: fc.constantFrom(
        "#",
        "#/$defs/a",
        "#/$defs/b~1c",
        "#/properties/a",
        "#top",
        "#/example",
      ),
      $id: fc.constantFrom("urn:example:a", "urn:b"),
      $anchor: fc.constantFrom("top", "1"),
      type: fc.constantFrom("object", ["object", "null"], "int"),
      nullable: fc.boolean(),
      pattern: fc.constantFrom("a", "[\\w-.]", "["),
      enum: fc.constantFrom([], [{}]),
      id: fc.constant("a"),
      dependentRequired: fc.constantFrom({ a: ["b"] }, 1),
      ...Object.fromEntries(
        ["not", "items", "additionalItems", "example"].map((key) => [key, part]),
      ),
      ...Object.fromEntries(["properties", "$defs", "dependentSchemas"].map((key) => [key, named])),
      ...Object.fromEntries(["anyOf", "prefixItems"].map((key) => [key, list])),
    };
    const entries = Object.entries(keywords).map(([key, value]) =>
      fc.tuple(fc.constant(key), value),
    );
    return { schema: fc.array(fc.oneof(...entries), { maxLength: 3 }).map(Object.fromEntries) };
  });

  let loaded = 0;
  const property = fc.property(
    schema,
    fc.constantFrom({}, { $schema: DRAFT_07 }),
    (body, dialect) => {
      let catalog;
      try {
        catalog = buildCatalog([tool("a", { input_schema: { ...body, ...dialect } })]);
      } catch (error) {
        expect(error.problems).toBeDefined();
        return;
      }
      loaded++;
      expect(() => catalog.inspect([{ tool: "a" }])).not.toThrow();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(loaded).toBeGreaterThan(500);
});
