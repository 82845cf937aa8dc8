import { isObject } from "../client/encode.js";

export type Fields = Record<string, unknown>;
export type Id = string | number;

export interface Notification {
  method: string;
  params?: Fields | undefined;
}

export interface Request extends Notification {
  id: Id;
}

export interface Response {
  id: Id | null;
  result?: unknown;
  error?: unknown;
}

export type Message = Request | Notification | Response;

export const codes = {
  parseError: -32_700,
  invalidRequest: -32_600,
  methodNotFound: -32_601,
  invalidParams: -32_602,
  internalError: -32_603,
} as const;

export const isId = (value: unknown): value is Id =>
  typeof value === "string" || Number.isSafeInteger(value);

export const isRequest = (message: Message): message is Request =>
  "method" in message && "id" in message;

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});

export const errorResponse = (id: Id | null, code: number, message: string): Response => ({
  id,
  error: { code, message },
});

/**
 * A copy with JSON-RPC's members alone, or undefined if the value is no message. Some parsers
 * match names in any case, and would obey a `"Method": "tools/call"` that we had let by.
 */
export function toMessage(value: unknown): Message | undefined {
  if (!isObject(value) || value.jsonrpc !== "2.0") return undefined;
  const { id, method, result, error } = value;
  if (method === undefined) {
    if (isObject(error)) return { id: isId(id) ? id : null, error };
    return isId(id) && result !== undefined ? { id, result } : undefined;
  }
  const params = value.params ?? undefined;
  if (typeof method !== "string" || (params !== undefined && !isObject(params))) return undefined;
  if (id === undefined) return { method, params };
  return isId(id) ? { id, method, params } : undefined;
}

const originals = new WeakMap<Message, string>();

/** Has a message passed on as the text that it came in, which keeps its 64-bit numbers exact. */
export function keepText(message: Message, text: string): void {
  originals.set(message, text);
}

export function serialize(message: Message): string {
  return originals.get(message) ?? JSON.stringify({ jsonrpc: "2.0", ...message });
}
