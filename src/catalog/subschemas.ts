import type { JsonObject } from "../contract/primitives.js";
import { isObject } from "./json.js";
import type { Path } from "./problem.js";

/** What a subschema is applied to: the value itself, a part of it, or nothing until referred to. */
export type Reach = "value" | "part" | "none";

/** The keywords that hold subschemas. A `named` one holds them by name, others singly or in a list. */
export const applicators = new Map<string, { reach: Reach; named: boolean }>(
  (
    [
      ["value", false, "allOf anyOf oneOf not if then else"],
      ["value", true, "dependentSchemas dependencies"],
      ["part", false, "items prefixItems additionalItems unevaluatedItems contains"],
      ["part", false, "additionalProperties unevaluatedProperties propertyNames"],
      ["part", true, "properties patternProperties"],
      ["none", true, "$defs definitions"],
    ] as const
  ).flatMap(([reach, named, keywords]) =>
    keywords.split(" ").map((keyword) => [keyword, { reach, named }] as const),
  ),
);

export interface Subschema {
  schema: JsonObject;
  path: Path;
  reach: Reach;
}

/** The subschemas directly within `schema`, less `true` and `false`. */
export function subschemasOf(schema: JsonObject): Subschema[] {
  const found: Subschema[] = [];
  for (const keyword in schema) {
    const applicator = applicators.get(keyword);
    const value = schema[keyword];
    if (!applicator || typeof value !== "object" || value === null) continue;
    const { reach, named } = applicator;
    if (!named && isObject(value)) found.push({ schema: value, path: [keyword], reach });
    else {
      for (const [key, child] of Object.entries(value)) {
        if (isObject(child)) found.push({ schema: child, path: [keyword, key], reach });
      }
    }
  }
  return found;
}
