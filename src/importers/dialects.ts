import { asList, asObject } from "../catalog/json.js";
import { schemaRegExp } from "../catalog/pattern.js";
import { quote } from "../catalog/problem.js";
import type { JsonObject } from "../contract/primitives.js";

export function dropUnusablePatterns(schema: JsonObject, notes: Set<string>): void {
  const usable = (pattern: string) => {
    try {
      return Boolean(schemaRegExp(pattern));
    } catch {
      notes.add(`the pattern ${quote(pattern)} is not JavaScript's syntax, and is left out`);
      return false;
    }
  };
  // Some generators write a pattern as /a literal/, which as it stands matches nothing.
  if (
    typeof schema.pattern === "string" &&
    (/^\/\^|\$\/[a-z]*$/.test(schema.pattern) || !usable(schema.pattern))
  ) {
    delete schema.pattern;
  }
  if (!Object.keys(asObject(schema.patternProperties)).every(usable)) {
    delete schema.patternProperties;
    delete schema.additionalProperties;
  }
}

/** Says in 2020-12 what older dialects said otherwise. */
export function modernize(schema: JsonObject, source: JsonObject): JsonObject {
  const rename = (from: string, to: string) => {
    if (from in schema) schema[to] = schema[from];
    delete schema[from];
  };
  if (source.exclusiveMinimum === true) rename("minimum", "exclusiveMinimum");
  if (source.exclusiveMaximum === true) rename("maximum", "exclusiveMaximum");
  if (Array.isArray(schema.items)) {
    rename("items", "prefixItems");
    rename("additionalItems", "items");
  }
  // Documents tell a oneOf's branches apart by a discriminator or not at all, so several may match.
  if (!("anyOf" in schema)) rename("oneOf", "anyOf");
  // An enum beside `type: array` is meant for the items.
  if (schema.type === "array" && asList(schema.enum).some((value) => !Array.isArray(value))) {
    schema.items = { ...asObject(schema.items), enum: schema.enum };
    delete schema.enum;
  }

  if (source.nullable !== true && source["x-nullable"] !== true) return schema;
  if (["$ref", "allOf", "anyOf", "not", "const"].some((keyword) => keyword in schema)) {
    return { anyOf: [schema, { type: "null" }] };
  }
  if (schema.type) schema.type = [...new Set([schema.type, "null"].flat())];
  if (schema.enum) schema.enum = [...new Set([...asList(schema.enum), null])];
  return schema;
}
