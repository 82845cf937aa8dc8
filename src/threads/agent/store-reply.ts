import { randomBytes } from "node:crypto";
import type { ToolSet, TypedToolCall } from "ai";
import { isObject } from "../../catalog/json.js";
import { flawIn } from "../../contract/flaws.js";
import { limits } from "../../contract/limits.js";
import { toJsonText } from "../../database/json-text.js";
import type { Transaction } from "../../database/open.js";
import { addMessage, becomes } from "../thread.js";
import type { Reply } from "./model.js";
import { agentTools, isAgentTool } from "./tools.js";

/** What both providers accept as the id of a tool call. */
const PORTABLE_ID = /^[\w-]{1,40}$/;

/** Stores the model's reply. One without tool calls ends the run. */
export async function storeReply(tx: Transaction, thread_id: string, reply: Reply): Promise<void> {
  const { content } = reply;
  const calls = content.filter((part) => part.type === "tool-call");
  const text = content
    .flatMap((part) => (part.type === "text" ? [part.text] : []))
    .join("")
    .trim()
    .toWellFormed();
  const reasoning = content
    .filter((part) => part.type === "reasoning")
    .map(({ type, text, providerMetadata }) => ({ type, text, providerOptions: providerMetadata }));

  const next = calls.length === 0 ? becomes("idle") : { steps: { increment: 1 } };
  const position = await addMessage(tx, thread_id, { role: "assistant", text, reasoning }, next);
  if (calls.length === 0) {
    const notice = whyIncomplete(reply, text);
    if (notice) await addMessage(tx, thread_id, { role: "system", text: notice });
    return;
  }

  const uniqueId = await idsFor(tx, thread_id, calls);
  await tx.threadToolCall.createMany({
    data: calls.map((call, place) => {
      const fault = faultOf(call, reply);
      return {
        thread_id,
        position,
        place,
        id: uniqueId(call.toolCallId),
        name: JSON.stringify(call.toolName),
        input: fault ? "{}" : JSON.stringify(call.input),
        metadata: toJsonText(call.providerMetadata),
        state: fault ? "output-error" : "input-available",
        output: toJsonText(fault),
      };
    }),
  });
}

function whyIncomplete({ finishReason }: Reply, text: string): string | undefined {
  if (finishReason === "length") return "The reply reached the model's limit on length.";
  if (finishReason === "content-filter") return "The model's provider withheld the reply.";
  return text === "" ? "The model's reply was empty." : undefined;
}

/** Some models number their calls afresh in each reply, and to the ledger one id is one call. */
async function idsFor(tx: Transaction, thread_id: string, calls: TypedToolCall<ToolSet>[]) {
  const wanted = calls.map(({ toolCallId }) => toolCallId).filter((id) => PORTABLE_ID.test(id));
  const where = { thread_id, id: { in: wanted } };
  const earlier = await tx.threadToolCall.findMany({ where, select: { id: true } });
  const free = new Set(wanted);
  for (const { id } of earlier) free.delete(id);
  return (id: string) => (free.delete(id) ? id : `call_${randomBytes(12).toString("hex")}`);
}

/**
 * Why this is no call that the ledger could be asked about. The catalogue may hold a tool of that
 * name for another runtime, and the agent must not be able to open its card.
 */
function faultOf(call: TypedToolCall<ToolSet>, { finishReason }: Reply): string | undefined {
  if (!isAgentTool(call.toolName)) {
    return `There is no such tool. The tools are ${agentTools.map(({ name }) => name).join(", ")}.`;
  }
  if (!call.invalid && isSubmittable(call.input)) return undefined;
  return finishReason === "length"
    ? "The reply reached its limit on length before the arguments ended. Write smaller files."
    : "The arguments are not a valid JSON object of at most 4 MiB, so nothing was run.";
}

const isSubmittable = (input: unknown): boolean =>
  isObject(input) &&
  !flawIn(input, limits.inputDepth) &&
  JSON.stringify(input).length <= limits.bodyBytes;
