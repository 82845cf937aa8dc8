import type { JsonObject } from "../contract/primitives.js";
import { isObject, valueAt } from "./json.js";
import { parsePointer } from "./problem.js";
import { subschemasOf } from "./subschemas.js";

/** The compiler recurses for each level, and runs out of stack on some hundreds. */
const MANY_LEVELS = 100;

/** What a reference within `root` points to. Undefined for one that is more than a pointer. */
export function targetOf(root: JsonObject, reference: unknown): unknown {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference)) return undefined;
  try {
    return valueAt(root, parsePointer(decodeURIComponent(reference.slice(1))));
  } catch {
    return undefined;
  }
}

/** Gives a function that tells if a schema comes round to itself without entering the value. */
export function loopFinder(root: JsonObject): (schema: unknown) => boolean {
  const open = new Set<unknown>();
  const done = new Set<unknown>();
  return function loops(schema): boolean {
    if (open.has(schema)) return true;
    if (!isObject(schema) || done.has(schema) || open.size > MANY_LEVELS) return false;
    open.add(schema);
    const found =
      loops(targetOf(root, schema.$ref)) ||
      subschemasOf(schema).some((child) => child.reach === "value" && loops(child.schema));
    open.delete(schema);
    done.add(schema);
    return found;
  };
}

/** Whether following its references, as the compiler will, leads through many levels. */
export function isDeep(root: JsonObject): boolean {
  const seen = new Set<unknown>();
  const exceeds = (schema: unknown, level: number): boolean => {
    if (!isObject(schema) || seen.has(schema)) return false;
    seen.add(schema);
    return (
      level > MANY_LEVELS ||
      exceeds(targetOf(root, schema.$ref), level + 1) ||
      subschemasOf(schema).some(
        (child) => child.reach !== "none" && exceeds(child.schema, level + 1),
      )
    );
  };
  return exceeds(root, 0);
}
