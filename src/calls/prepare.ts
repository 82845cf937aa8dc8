import type { Principal } from "../access/principal.js";
import type { PrepareResult, SubmitRequest } from "../contract/calls.js";
import { findBound } from "./binding.js";
import type { Ledger } from "./ledger.js";
import { presentCall } from "./present.js";
import { draftOf, judge, readSubmission } from "./submission.js";

/** Opens the card if the call would ask. It never releases, and stores no other call. */
export async function prepareCall(
  ledger: Ledger,
  principal: Principal,
  request: SubmitRequest,
): Promise<PrepareResult> {
  const submission = await readSubmission(ledger, principal, request);
  let call = await findBound(ledger, submission);
  const rules = await ledger.viewOf(principal.workspace);
  const verdict = judge(submission, rules);

  if (!call && verdict.decision === "ask") {
    const draft = draftOf(ledger, submission, verdict);
    call = await ledger.recordCall({ draft, actor: principal.actor, gone: () => false });
    call ??= await findBound(ledger, submission);
  }
  if (!call) return { asks: verdict.decision === "ask", call: null };
  return { asks: call.ask_reason !== null, call: presentCall(ledger, rules, call) };
}
