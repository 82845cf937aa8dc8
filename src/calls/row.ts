import type { Call, CallReason, CallStatus } from "../contract/calls.js";
import type { Effect } from "../contract/decisions.js";
import type { Call as StoredCall } from "../database/generated/client.js";

/** A call as it is stored. prisma/schema.prisma describes the columns. */
export interface CallRow extends StoredCall {
  kind: Call["kind"];
  effect: Effect | null;
  status: CallStatus;
  reason: CallReason;
}

export type CallName = Pick<CallRow, "workspace" | "thread_id" | "tool_call_id">;

/** Ids hold no line feed, so this tells calls apart. */
export const nameOf = (call: CallName): string =>
  `${call.workspace}\n${call.thread_id}\n${call.tool_call_id}`;

export const isOpen = ({ status }: CallRow): boolean =>
  status === "pending" || status === "approved";

/** Whether the call is expired at `now`, though its row does not say so yet. */
export const isOverdue = (call: CallRow, now: Date): boolean =>
  isOpen(call) && call.expires_at !== null && call.expires_at <= now;
