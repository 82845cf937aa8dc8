import { fieldsOf } from "./jsonrpc.js";

/**
 * From revision 2026-07-28, an argument whose schema has `x-mcp-header` is repeated in a header.
 * The client cannot do that over stdio, and the SDK does not export its own function.
 */
export function argumentHeaders(schema: unknown, value: unknown): Record<string, string> {
  const { properties, "x-mcp-header": name } = fieldsOf(schema);
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") {
    return typeof name === "string" ? { [`Mcp-Param-${name}`]: encode(String(value)) } : {};
  }
  return Object.fromEntries(
    Object.entries(fieldsOf(properties)).flatMap(([key, inner]) =>
      Object.entries(argumentHeaders(inner, fieldsOf(value)[key])),
    ),
  );
}

function encode(text: string): string {
  const plain = /^[ -~]+$/.test(text) && text === text.trim() && !text.startsWith("=?base64?");
  return plain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}
