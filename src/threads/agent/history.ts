import type { AssistantContent, ToolCallPart, ToolResultPart } from "ai";
import type { ThreadMessage, ThreadToolCall } from "../../database/generated/client.js";
import { fromJsonText } from "../../database/json-text.js";
import type { Transaction } from "../../database/open.js";
import type { ThreadRow } from "../thread.js";
import { CONTEXT_LENGTH, lengthOf, type Turn } from "./context.js";

const PAGE = 100;

type Part = Exclude<AssistantContent, string>[number];

/**
 * The first prompt, and the newest turns until there are more than a context holds. The latest
 * prompt is always among them, since a run has fewer steps than a page has messages.
 */
export async function loadTurns(db: Transaction, thread: ThreadRow): Promise<Turn[]> {
  const turns: Turn[] = [];
  let from = thread.length;
  for (let length = 0; from > 0 && length <= CONTEXT_LENGTH; from -= PAGE) {
    const page = await turnsBetween(db, thread, from - PAGE, from);
    turns.unshift(...page);
    length += page.reduce((sum, turn) => sum + lengthOf(turn), 0);
  }
  return from > 0 ? [...(await turnsBetween(db, thread, 0, 1)), ...turns] : turns;
}

async function turnsBetween(db: Transaction, thread: ThreadRow, from: number, to: number) {
  const where = { thread_id: thread.id, position: { gte: from, lt: to } };
  const messages = await db.threadMessage.findMany({ where, orderBy: { position: "asc" } });
  const calls = await db.threadToolCall.findMany({ where, orderBy: { place: "asc" } });
  const callsIn = (message: ThreadMessage) =>
    calls.filter(({ position }) => position === message.position);
  return messages
    .map((message) => turnOf(message, callsIn(message)))
    .filter((turn) => turn.length > 0);
}

function turnOf(message: ThreadMessage, calls: ThreadToolCall[]): Turn {
  const text = JSON.parse(message.text) as string;
  if (message.role === "user") return [{ role: "user", content: text }];
  // Notices are for the person, and providers refuse a message with nothing in it.
  if (message.role === "system" || (text === "" && calls.length === 0)) return [];

  const content: Part[] = [
    ...(fromJsonText<Part[]>(message.reasoning) ?? []),
    ...(text === "" ? [] : [{ type: "text" as const, text }]),
    ...calls.map(callPart),
  ];
  const reply: Turn = [{ role: "assistant", content }];
  return calls.length === 0 ? reply : [...reply, { role: "tool", content: calls.map(resultPart) }];
}

const nameOf = ({ id, name }: ThreadToolCall) => ({
  toolCallId: id,
  // A model can make up a name that its provider would then refuse in a request.
  toolName: (JSON.parse(name) as string).replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed",
});

const callPart = (call: ThreadToolCall): ToolCallPart => ({
  type: "tool-call",
  ...nameOf(call),
  input: JSON.parse(call.input),
  providerOptions: fromJsonText(call.metadata) ?? undefined,
});

const resultPart = (call: ThreadToolCall): ToolResultPart => ({
  type: "tool-result",
  ...nameOf(call),
  output: {
    type: call.state === "output-available" ? "text" : "error-text",
    value: fromJsonText<string>(call.output) ?? "",
  },
});
