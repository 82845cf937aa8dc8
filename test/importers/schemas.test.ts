import { expect, test } from "vitest";
import { takes } from "../support/catalog.ts";
import { effectOf, importDocument, importOperation, importTools, jsonBody } from "./sources.ts";

const text = { type: "string" };
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const components = {
  schemas: {
    Node: takes({ name: text, children: { type: "array", items: ref("Node") } }),
    Cat: {
      ...takes({ id: { ...text, readOnly: true }, purrs: { type: "boolean" } }),
      required: ["id", "purrs"],
    },
    Dog: { ...takes({ barks: { type: "boolean" } }), required: ["barks"] },
  },
  parameters: { Page: { name: "page", in: "query", required: true, schema: { type: "integer" } } },
};
const post = (operation) => importOperation("POST /a", operation, { components });
const accepts = async (entry, input) => (await effectOf(entry, input)) !== "invalid";

test.each([
  [{ ...text, nullable: true, enum: ["a"] }, null, "b"],
  [{ nullable: true, allOf: [ref("Dog")] }, null, {}],
  [{ type: "number", minimum: 0, exclusiveMinimum: true }, 1, 0],
  [{ type: "array", items: [text] }, ["a", 1], [1]],
  [{ type: "array", enum: ["a"] }, ["a"], ["b"]],
  [{ ...text, pattern: "\\A[a-z]+\\z" }, "abc", 1],
  [{ ...text, required: true, example: { $ref: "#/nowhere" }, "x-id": 1 }, "a", 1],
  [{ oneOf: [takes({ a: text }), takes({ b: text })] }, {}, 1],
  [ref("Cat"), { purrs: true }, { id: "a" }],
  [ref("Node"), { children: [{ children: [] }] }, { children: [{ name: 1 }] }],
])("an OpenAPI schema %j accepts %j and refuses %j", async (schema, good, bad) => {
  const entry = post(jsonBody(takes({ x: schema })));
  expect([await accepts(entry, { x: good }), await accepts(entry, { x: bad })]).toEqual([
    true,
    false,
  ]);
});

test("parameters and the body's fields are the arguments, and one name serves both", () => {
  const parameters = [
    { name: "name", in: "path", schema: text },
    { name: "Accept", in: "header" },
  ];
  const put = { parameters: [{ $ref: "#/components/parameters/Page" }], ...jsonBody(ref("Node")) };
  const [{ input_schema }] = importDocument({
    components,
    paths: { "/{name}": { parameters, put } },
  });
  expect(Object.keys(input_schema.properties)).toEqual(["name", "page", "body_name", "children"]);
  expect(input_schema.required).toEqual(["name", "page"]);
});

test("a body of alternatives offers the fields of each, and a list is the argument `body`", async () => {
  const either = post(jsonBody({ oneOf: [ref("Cat"), ref("Dog")] }));
  expect(await accepts(either, { barks: true })).toBe(true);
  expect(await accepts(either, { purrs: "yes" })).toBe(false);
  expect(post(jsonBody({ type: "array" })).input_schema).toEqual({
    ...takes({ body: { type: "array" } }),
    required: ["body"],
  });
});

test("Swagger 2 has its own parameters, definitions and credentials", async () => {
  const parameters = [
    { name: "sid", in: "query", type: "string", required: true },
    { name: "upload", in: "formData", type: "file" },
    { name: "pet", in: "body", schema: { $ref: "#/definitions/Pet" } },
  ];
  const entry = importOperation(
    "POST /a",
    { parameters },
    {
      openapi: undefined,
      swagger: "2.0",
      securityDefinitions: { session: { type: "apiKey", in: "query", name: "sid" } },
      definitions: { Pet: takes({ age: { type: "integer", "x-nullable": true } }) },
    },
  );
  expect(entry.secret_inputs).toEqual(["sid"]);
  expect(await accepts(entry, { sid: "a", upload: "b", age: null })).toBe(true);
  expect(await accepts(entry, { sid: "a", age: "old" })).toBe(false);
});

test("a schema that leads to thousands of others is cut short", async () => {
  const chain = Array.from({ length: 5000 }, (_, n) => [
    `S${n}`,
    takes({ next: ref(`S${(n + 1) % 5000}`) }),
  ]);
  const entry = importOperation("POST /a", jsonBody(ref("S0")), {
    components: { schemas: Object.fromEntries(chain) },
  });
  expect(JSON.stringify(entry.input_schema).length).toBeLessThan(128 * 1024);
  expect(await accepts(entry, { next: { next: 1 } })).toBe(false);
});

test("an MCP schema is kept as it is, and mended only if it cannot work", async () => {
  const sound = { ...takes({ x: { format: "json", title: "X" } }), additionalProperties: false };
  const broken = {
    $schema: "http://json-schema.org/draft-04/schema#",
    ...takes({ x: text, y: { $ref: "#/gone" }, z: { type: "int", pattern: "(" } }),
  };
  const [kept, mended] = importTools(
    [sound, broken].map((inputSchema) => ({ name: "a", inputSchema })),
  );
  expect(kept.input_schema).toEqual(sound);
  expect(await accepts(mended, { x: "a", y: 1, z: 1 })).toBe(true);
  expect(await accepts(mended, { x: 1 })).toBe(false);
});
