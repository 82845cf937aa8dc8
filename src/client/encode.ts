import { AssentError } from "./error.js";

/** A path in which each value is exactly one segment. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(segment));
}

function segment(value: string): string {
  // URL parsers resolve dots even when they are escaped, which would lead to another route.
  if (typeof value !== "string" || /^\.{0,2}$/.test(value) || !value.isWellFormed()) {
    throw new AssentError("invalid_argument", `${JSON.stringify(value)} cannot be used as an id.`);
  }
  return encodeURIComponent(value);
}

export function queryString(query: object = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length === 0 ? "" : `?${new URLSearchParams(given).toString()}`;
}

/** Text as UTF-8 bytes, which is how `fetch` takes a header beyond Latin-1. */
export function headerValue(what: string, text: string): string {
  // `fetch` would trim the spaces, and so name someone else, or quote the value in its own error.
  if (/^ | $|\p{Cc}|\p{Cs}/u.test(text)) {
    throw new AssentError(
      "invalid_argument",
      `The ${what} has a control character, or a space at one end.`,
    );
  }
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}

/**
 * Refuses what `JSON.stringify` would lose without a word. A Map would reach the rules and the
 * card as `{}`, and the tool would then run on contents that nobody saw.
 */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (name, item: unknown) => {
    if (survivesJson(item)) return item;
    const kind = typeof item === "number" ? item : Object.prototype.toString.call(item);
    throw new AssentError("invalid_argument", `"${name}" is ${kind}, which JSON cannot carry.`);
  });
}

function survivesJson(item: unknown): boolean {
  if (typeof item === "number") return Number.isFinite(item);
  if (item == null || typeof item === "string" || typeof item === "boolean") return true;
  return Array.isArray(item) || Object.prototype.toString.call(item) === "[object Object]";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined unless the text is a JSON object. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
