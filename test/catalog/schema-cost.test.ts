import { expect, test } from "vitest";
import { costByInput } from "../../src/catalog/schema-cost.ts";

const slow = { type: "string", pattern: "^(\\w+\\s?)*$" };

test.each([
  ["the argument is absent", { properties: { slow, plain: {} } }, false],
  ["the argument is given", { properties: { plain: slow } }, true],
  ["another refers to it", { properties: { slow, plain: { $ref: "#/properties/slow" } } }, true],
  ["another refers to the whole", { properties: { slow, plain: { $ref: "#" } } }, true],
  ["it is for unnamed arguments", { properties: { slow }, additionalProperties: slow }, true],
  ["the whole refers to it", { properties: { slow }, not: { $ref: "#/properties/slow" } }, true],
])("a slow pattern needs the time limit only where it can run: %s", (_, schema, limited) => {
  expect(costByInput(schema)({ plain: "text" }) === Infinity).toBe(limited);
});
