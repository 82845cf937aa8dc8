import type { Assent, SubmitRequest } from "../index.js";
import { withRetries } from "../retry.js";

/** Give the same ones to `gateTools` and `resume`, on every request of a conversation. */
export interface ThreadOptions {
  /** The conversation. Take it, like the user, from your own session and not from the browser. */
  thread_id: string;
  /** The person that the calls are made for. */
  user?: string | undefined;
  /** Looks the tool `name` up as `prefix__name`, as a catalogue imported with a prefix has it. */
  prefix?: string | undefined;
  /** Seconds until a card expires. A day by default. */
  expires_in?: number | undefined;
}

export interface ToolCall {
  toolName: string;
  toolCallId: string;
  input: unknown;
}

export function requestFor(
  { thread_id, user, prefix, expires_in }: ThreadOptions,
  { toolName, toolCallId, input }: ToolCall,
): SubmitRequest {
  return {
    thread_id,
    user,
    expires_in,
    tool_call_id: toolCallId,
    tool: prefix ? `${prefix}__${toolName}` : toolName,
    // The server refuses anything but an object, and says so.
    input: input as SubmitRequest["input"],
  };
}

export function prepare(assent: Assent, request: SubmitRequest) {
  return withRetries(() => assent.calls.prepare(request), { retries: 2 });
}
