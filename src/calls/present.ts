import type { Call, ResolveRequest } from "../contract/calls.js";
import type { JsonObject } from "../contract/primitives.js";
import { fromJsonText } from "../database/json-text.js";
import type { Rules } from "../policy/rules.js";
import { cardUrl } from "./call-events.js";
import type { Ledger } from "./ledger.js";
import { whyNotRemember } from "./remember.js";
import type { CallRow } from "./row.js";

/**
 * A call as the API gives it. Its input's hash and its attempt id are never served.
 * A caller that has the value of `call.input` at hand passes it, to spare the parsing.
 */
export function presentCall(
  ledger: Ledger,
  rules: Rules,
  call: CallRow,
  input = JSON.parse(call.input) as JsonObject,
): Call {
  const card = ledger.cards.read(call.card);
  const resolution = fromJsonText<ResolveRequest>(call.resolution);
  return {
    id: call.id,
    thread_id: call.thread_id,
    tool_call_id: call.tool_call_id,
    tool: call.tool,
    input,
    user: call.user,
    summary: fromJsonText(call.summary),
    kind: call.kind,
    effect: call.effect,
    status: call.status,
    reason: call.reason,
    key: call.key,
    asked: call.ask_reason !== null,
    area: card?.area ?? null,
    action_label: card?.action_label ?? null,
    running_label: card?.running_label ?? null,
    label: card?.label ?? null,
    can_remember: call.status === "pending" && !whyNotRemember(ledger, rules, call),
    created_at: call.created_at.toISOString(),
    expires_at: call.expires_at?.toISOString() ?? null,
    resolved_by: call.resolved_by,
    resolved_at: call.resolved_at?.toISOString() ?? null,
    released_at: call.released_at?.toISOString() ?? null,
    cancelled_by: call.cancelled_by,
    decline_reason: resolution?.reason ?? null,
    answers: resolution?.answers ?? null,
    error: fromJsonText(call.error),
    url: cardUrl(ledger.publicUrl, call),
  };
}
