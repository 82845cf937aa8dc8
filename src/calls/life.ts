import type { CallStatus } from "../contract/calls.js";
import type { Verdict } from "../policy/decide.js";
import type { Ruling } from "../policy/explain.js";
import { type CallRow, isOpen } from "./row.js";

export interface Step {
  ruling: Ruling;
  /** The status that the call must be moved to before the ruling may be given. */
  move?: CallStatus;
}

/**
 * What a submit gets for a call that is in the ledger. Pure, like `decide`, whose verdict on the
 * call as of now it takes.
 */
export function nextStep(call: CallRow, verdict: Verdict, attemptId: string | undefined): Step {
  const asStored = { reason: call.reason, key: call.key };

  if (call.released_at !== null) {
    const retry = attemptId === call.attempt_id && call.reported_by === null;
    if (!retry) return { ruling: { decision: "deny", reason: "already_released", key: null } };
    return { ruling: objection(call, verdict) ?? { decision: "allow", ...asStored } };
  }
  if (!isOpen(call) && call.status !== "answered") {
    return { ruling: { decision: "deny", ...asStored } };
  }

  const refusal = objection(call, verdict);
  if (refusal) return { ruling: refusal, move: "denied" };
  if (call.status === "approved") {
    return { ruling: { decision: "allow", ...asStored }, move: "released" };
  }
  if (call.status === "answered") {
    return { ruling: { decision: "allow", ...asStored }, move: "answered" };
  }
  return verdict.decision === "allow" ? { ruling: verdict, move: "released" } : { ruling: verdict };
}

/** What stops even an approved call. The verdict's effect is never milder than the card's. */
function objection(call: CallRow, verdict: Verdict): Ruling | undefined {
  if (verdict.decision === "deny") return verdict;
  const kind = verdict.reason === "question" ? "answers" : "approval";
  if (verdict.effect === call.effect && kind === call.kind) return undefined;
  return { decision: "deny", reason: "tool_changed", key: null };
}
