import type { JsonObject } from "../contract/primitives.js";
import { asList, asObject, isObject } from "./json.js";
import { isLinear } from "./pattern.js";
import { targetOf } from "./references.js";
import { patternsOf } from "./schema.js";
import { subschemasOf } from "./subschemas.js";

/** A branch that fails builds an error object, which takes as long as several plain checks. */
const BRANCH = 4;

/**
 * About how many checks the schema can spend on each byte of an input. Infinity where the work is
 * not in proportion to the input: a pattern that may backtrack, or a recursive reference.
 */
export function costOf(root: JsonObject): number {
  const costs = new Map<unknown, number>();

  function cost(schema: unknown): number {
    if (!isObject(schema)) return typeof schema === "boolean" ? 1 : Infinity;
    const known = costs.get(schema);
    if (known !== undefined) return known;
    costs.set(schema, Infinity);

    // A nested id changes what the references under it mean.
    const dynamic = "$dynamicRef" in schema || "$recursiveRef" in schema;
    if (dynamic || (schema !== root && "$id" in schema)) return Infinity;
    if (!patternsOf(schema).every(isLinear)) return Infinity;

    let own = 1 + asList(schema.enum).length / 8 + (schema.uniqueItems ? 16 : 0);
    if ("$ref" in schema) own += cost(targetOf(root, schema.$ref));
    // Each property meets one entry of `properties`, but may meet every other subschema.
    let dearestProperty = 0;
    for (const { schema: child, path, reach } of subschemasOf(schema)) {
      if (path[0] === "properties") {
        dearestProperty = Math.max(dearestProperty, cost(child));
        own += 1 / 8;
      } else if (reach !== "none") own += cost(child) + (reach === "value" ? BRANCH : 0);
    }
    costs.set(schema, own + dearestProperty);
    return own + dearestProperty;
  }

  return cost(root);
}

/**
 * As `costOf`, for one input. A schema is often unbounded only in an optional argument, and an
 * input without that one need not pay for a time limit.
 */
export function costByInput(root: JsonObject): (input: JsonObject) => number {
  const whole = costOf(root);
  if (whole < Infinity) return () => whole;

  // A reference to a property that is left out has no target, and so counts as unbounded.
  const costWith = (some: [string, unknown][]) =>
    costOf({ ...root, properties: Object.fromEntries(some) });
  const properties = Object.entries(asObject(root.properties));
  const unbounded = properties.filter((one) => costWith([one]) === Infinity).map(([name]) => name);
  const rest = costWith(properties.filter(([name]) => !unbounded.includes(name)));
  return (input) => (unbounded.some((name) => Object.hasOwn(input, name)) ? Infinity : rest);
}
