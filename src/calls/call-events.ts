import type { NewEvent } from "../events/change.js";
import type { CallRow } from "./row.js";

type Named = Pick<
  CallRow,
  "id" | "workspace" | "thread_id" | "tool_call_id" | "tool" | "user" | "status"
>;

/** Where people reach this server, if that is known. */
export type PublicUrl = () => string | null;

export function cardUrl(publicUrl: PublicUrl, { id, workspace }: Named): string | null {
  const base = publicUrl();
  return base && `${base}/approvals/${id}?workspace=${encodeURIComponent(workspace)}`;
}

/** The event for a call that has become pending, or stopped being so. It never holds the input. */
export function callEvent(publicUrl: PublicUrl, call: Named, actor: string): NewEvent {
  const { id, workspace, thread_id, tool_call_id, tool, user, status } = call;
  return {
    workspace,
    type: status === "pending" ? "call.pending" : "call.resolved",
    actor,
    user,
    data: { id, thread_id, tool_call_id, tool, user, status, url: cardUrl(publicUrl, call) },
  };
}
