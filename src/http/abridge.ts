import { limits } from "../contract/limits.js";

interface Schema {
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: unknown;
}

/** One more than any list may have, so that a list that is too long still is. */
const ITEMS = limits.checks + 1;
const UNKNOWN_FIELDS = 10;

/** Enough of a bad value to say what is wrong. Listing errors takes 200 times a value's size. */
export function abridge(schema: Schema | undefined, value: unknown): unknown {
  if (!schema || typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.slice(0, ITEMS).map((item) => abridge(schema.items, item));

  const { properties = {}, additionalProperties } = schema;
  let others = additionalProperties === false ? UNKNOWN_FIELDS : ITEMS;
  const names = Object.keys(value).filter(
    (name) => Object.hasOwn(properties, name) || others-- > 0,
  );
  return Object.fromEntries(
    names.map((name) => [name, abridge(properties[name], value[name as keyof object])]),
  );
}
