import type { ModelMessage } from "ai";
import type { ToolCall } from "./request.js";

type Part = Exclude<ModelMessage["content"], string>[number];

function partsOf(messages: ModelMessage[]): Part[] {
  return messages.flatMap(({ content }): Part[] => (typeof content === "string" ? [] : content));
}

export function wasAskedAbout(messages: ModelMessage[], toolCallId: string): boolean {
  return partsOf(messages).some(
    (part) => part.type === "tool-approval-request" && part.toolCallId === toolCallId,
  );
}

/** The SDK's approval requests that have neither a response nor a result yet. */
export function openApprovals(messages: ModelMessage[]) {
  const calls = new Map<string, ToolCall>();
  const open = new Map<string, ToolCall>();
  for (const part of partsOf(messages)) {
    if (part.type === "tool-call" && !part.providerExecuted) calls.set(part.toolCallId, part);
    if (part.type === "tool-result") calls.delete(part.toolCallId);
    if (part.type === "tool-approval-response") open.delete(part.approvalId);
    if (part.type === "tool-approval-request") {
      const call = calls.get(part.toolCallId);
      if (call) open.set(part.approvalId, call);
    }
  }
  return [...open]
    .filter(([, call]) => calls.has(call.toolCallId))
    .map(([approvalId, call]) => ({ approvalId, call }));
}
