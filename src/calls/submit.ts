import type { Caller } from "../access/principal.js";
import type { SubmitRequest, SubmitResult } from "../contract/calls.js";
import { Problem } from "../contract/problem.js";
import { fromJsonText, toJsonText } from "../database/json-text.js";
import { explain, type Ruling } from "../policy/explain.js";
import { findBound } from "./binding.js";
import type { Ledger } from "./ledger.js";
import { nextStep } from "./life.js";
import { presentCall } from "./present.js";
import type { CallRow } from "./row.js";
import { draftOf, judge, readSubmission, type Submission } from "./submission.js";

interface RuledCall {
  call: CallRow;
  ruling: Ruling;
}

/** Decides a call and records it. While the decision is `ask`, holds it for `request.wait`. */
export async function submitCall(
  ledger: Ledger,
  caller: Caller,
  request: SubmitRequest,
): Promise<SubmitResult> {
  const submission = await readSubmission(ledger, caller.principal, request);
  const { call, ruling } = await (request.wait
    ? submitAndHold(ledger, caller, submission, request.wait * 1000)
    : submitOnce(ledger, caller, submission));

  ledger.count(ruling);
  const input = call.input_hash === null ? request.input : undefined;
  const presented = presentCall(ledger, await ledger.viewOf(call.workspace), call, input);
  const detail =
    ruling.reason === "declined"
      ? presented.decline_reason
      : (fromJsonText<string>(call.fault) ?? submission.findings?.fault);
  const { decision, reason } = ruling;
  return { decision, reason, message: explain(call.tool, ruling, detail), call: presented };
}

async function submitOnce(
  ledger: Ledger,
  caller: Caller,
  submission: Submission,
): Promise<RuledCall> {
  const verdict = judge(submission, await ledger.viewOf(submission.workspace));
  // Opening a card takes the event log's lock, which a runtime that polls should not.
  const known = verdict.decision === "ask" && (await findBound(ledger, submission));
  if (known) return advance(ledger, caller, submission, known);

  const draft = draftOf(ledger, submission, verdict);
  const call = await ledger.recordCall({ draft, actor: caller.principal.actor, gone: caller.gone });
  if (call) return { call, ruling: verdict };
  return advance(ledger, caller, submission, await reread(ledger, caller, submission));
}

async function submitAndHold(ledger: Ledger, caller: Caller, submission: Submission, ms: number) {
  const deadline = performance.now() + ms;
  const waiter = ledger.waiters.open(submission);
  try {
    let ruled = await submitOnce(ledger, caller, submission);
    if (ruled.ruling.decision !== "ask") return ruled;
    caller.makeRoomToWait?.();
    caller.onGone(() => waiter.wake("call"));
    while (ruled.ruling.decision === "ask" && !ledger.shutdown.aborted && !caller.gone()) {
      const left = Math.ceil(deadline - performance.now());
      if (left <= 0) break;
      const news = await waiter.next(left);
      const call = news === "rules" ? ruled.call : await reread(ledger, caller, submission);
      await caller.recheck();
      ruled = await advance(ledger, caller, submission, call);
    }
    return ruled;
  } finally {
    waiter.close();
  }
}

/** Takes a call that is in the ledger as far as it can go now. */
async function advance(
  ledger: Ledger,
  caller: Caller,
  submission: Submission,
  call: CallRow,
): Promise<RuledCall> {
  const { attempt_id } = submission.request;
  const verdict = judge(submission, await ledger.viewOf(call.workspace), call.effect);
  const { ruling, move } = nextStep(call, verdict, attempt_id);
  if (!move) return { call, ruling };

  const to = {
    status: move,
    reason: ruling.reason,
    key: ruling.key,
    fault: toJsonText(submission.findings?.fault),
    attempt_id: attempt_id ?? null,
  };
  const moved = await ledger.moveCall({
    call,
    to,
    actor: caller.principal.actor,
    gone: caller.gone,
  });
  if (moved) return { call: moved, ruling };

  // Someone else had the first word. A call only moves forward, so this ends.
  const current = await reread(ledger, caller, submission);
  await caller.recheck();
  return advance(ledger, caller, submission, current);
}

async function reread(ledger: Ledger, caller: Caller, submission: Submission): Promise<CallRow> {
  if (caller.gone()) throw new Problem("bad_request", "The client left before the answer.");
  const call = await findBound(ledger, submission);
  if (call) return call;
  await caller.recheck();
  throw new Problem("not_found", "The call was erased while it was being submitted.");
}
