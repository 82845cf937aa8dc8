import type { JsonObject } from "../contract/primitives.js";

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asText = (value: unknown): string => (typeof value === "string" ? value : "");

/** A name as a reader that ignores case sees it. By way of upper case, so "ſ" is "s", as to Go. */
export const foldCase = (name: string) => name.toUpperCase().toLowerCase();

/** The value that `keys` lead to, by own properties only. */
export function valueAt(root: unknown, keys: readonly string[]): unknown {
  let value = root;
  for (const key of keys) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

/** About the length of `value` as JSON. Counting stops once it is past `enough`. */
export function sizeOf(value: unknown, enough = Infinity): number {
  if (typeof value === "string") return value.length + 2;
  let size = 2;
  if (Array.isArray(value)) {
    for (const item of value) {
      size += sizeOf(item, enough - size);
      if (size > enough) break;
    }
  } else if (isObject(value)) {
    for (const key in value) {
      size += key.length + sizeOf(value[key], enough - size);
      if (size > enough) break;
    }
  }
  return size;
}

export function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const child of Object.values(Object.freeze(value))) deepFreeze(child);
  return value;
}
