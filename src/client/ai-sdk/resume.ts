import type { ModelMessage, ToolApprovalResponse } from "ai";
import type { Assent, Call, CallStatus } from "../index.js";
import { openApprovals } from "./history.js";
import { prepare, requestFor, type ThreadOptions } from "./request.js";

/** Submitting such a call releases nothing, and gives the sentence that says why. */
const refused = new Set<CallStatus>(["declined", "denied", "expired", "cancelled"]);

export interface Resumption {
  /** The cards that still wait. The SDK cannot go on until there are none. */
  pending: Call[];
  /** The messages to go on with. While any card waits, those that were given. */
  messages: ModelMessage[];
}

/** Answers the SDK's open approval requests with what the ledger says of their cards. */
export async function resume(
  assent: Assent,
  messages: ModelMessage[],
  thread: ThreadOptions,
): Promise<Resumption> {
  const pending: Call[] = [];
  const responses: ToolApprovalResponse[] = [];
  for (const { approvalId, call: toolCall } of openApprovals(messages)) {
    const request = requestFor(thread, toolCall);
    const { asks, call } = await prepare(assent, request);
    const response = { type: "tool-approval-response", approvalId } as const;
    // Then it is the tool's own `needsApproval` that asked, and the answer is not ours to give.
    if (!asks || !call) continue;
    if (call.status === "pending") {
      pending.push(call);
    } else if (refused.has(call.status)) {
      const { message } = await assent.calls.submit(request);
      responses.push({ ...response, approved: false, reason: message });
    } else {
      responses.push({ ...response, approved: true });
    }
  }
  if (pending.length > 0 || responses.length === 0) return { pending, messages };

  // The SDK reads responses from the last message alone, and yours may be in it already.
  const last = messages.at(-1);
  return {
    pending,
    messages:
      last?.role === "tool"
        ? messages.with(-1, { ...last, content: [...last.content, ...responses] })
        : [...messages, { role: "tool", content: responses }],
  };
}
