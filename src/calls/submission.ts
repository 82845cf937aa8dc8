import { actingUser, type Principal } from "../access/principal.js";
import type { Findings, Tool } from "../catalog/tool.js";
import type { SubmitRequest } from "../contract/calls.js";
import type { Effect } from "../contract/decisions.js";
import { defaults } from "../contract/limits.js";
import { toJsonText } from "../database/json-text.js";
import { decide, type Verdict } from "../policy/decide.js";
import type { Rules } from "../policy/rules.js";
import { hashInput } from "./binding.js";
import { newCallId } from "./id.js";
import type { Draft } from "./insert.js";
import type { Ledger } from "./ledger.js";
import type { CallName } from "./row.js";

/** An `expires_in` of `Infinity`, which no JSON body can hold, makes a card that never expires. */
export interface Submission extends CallName {
  request: SubmitRequest;
  user: string | null;
  tool: Tool | undefined;
  findings: Findings | undefined;
}

/** Inspects the input, once for every look at the call. */
export async function readSubmission(
  { catalog }: Ledger,
  principal: Principal,
  request: SubmitRequest,
): Promise<Submission> {
  const user = actingUser(principal, request.user);
  const [findings] = await catalog.inspect([request]);
  return {
    workspace: principal.workspace,
    thread_id: request.thread_id,
    tool_call_id: request.tool_call_id,
    request,
    user,
    tool: catalog.byName.get(request.tool),
    findings,
  };
}

export function judge(submission: Submission, rules: Rules, shownEffect?: Effect | null): Verdict {
  const { tool, thread_id, user, findings, request } = submission;
  const call = { thread_id, user, input: request.input, findings, shownEffect };
  return decide(tool, rules, call, Date.now());
}

const firstStatus = { allow: "released", ask: "pending", deny: "denied" } as const;

export function draftOf(ledger: Ledger, submission: Submission, verdict: Verdict): Draft {
  const { request, tool, findings } = submission;
  const { input, summary, masked } = ledger.mask(request);
  const expiresIn = request.expires_in ?? defaults.expirySeconds;
  return {
    id: newCallId(),
    workspace: submission.workspace,
    thread_id: submission.thread_id,
    tool_call_id: submission.tool_call_id,
    tool: request.tool,
    user: submission.user,
    input: JSON.stringify(input),
    input_hash: masked ? hashInput(ledger, request) : null,
    summary: toJsonText(summary),
    kind: tool?.questions ? "answers" : "approval",
    effect: verdict.effect,
    status: firstStatus[verdict.decision],
    reason: verdict.reason,
    key: verdict.key,
    fault: toJsonText(findings?.fault),
    ask_reason: verdict.decision === "ask" ? verdict.reason : null,
    card: tool ? ledger.cards.textOf(tool) : null,
    attempt_id: verdict.decision === "allow" ? (request.attempt_id ?? null) : null,
    expires_in_ms: expiresIn === Infinity ? null : Math.ceil(expiresIn * 1000),
  };
}
