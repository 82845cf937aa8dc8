import { createHmac } from "node:crypto";
import { stringify as canonicalJson } from "safe-stable-stringify";
import { actingUser, type Principal } from "../access/principal.js";
import type { Findings, Tool } from "../catalog/tool.js";
import type { SubmitRequest } from "../contract/calls.js";
import type { Effect } from "../contract/decisions.js";
import { defaults } from "../contract/limits.js";
import { Problem } from "../contract/problem.js";
import { toJsonText } from "../database/json-text.js";
import { decide, type Verdict } from "../policy/decide.js";
import type { Rules } from "../policy/rules.js";
import { newCallId } from "./id.js";
import type { Ledger } from "./ledger.js";
import type { Draft } from "./record.js";
import type { CallName, CallRow, Card } from "./row.js";

/** An `expires_in` of `Infinity`, which no JSON body can hold, makes a card that never expires. */
export interface Submission extends CallName {
  request: SubmitRequest;
  user: string | null;
  tool: Tool | undefined;
  findings: Findings | undefined;
  inputHash: string;
}

/** Does once what each look at the call needs: the input's inspection, and its hash. */
export async function readSubmission(
  { catalog, hashKey }: Ledger,
  principal: Principal,
  request: SubmitRequest,
): Promise<Submission> {
  const user = actingUser(principal, request.user);
  const [findings] = await catalog.inspect([request]);
  const input = canonicalJson(request.input ?? {});
  return {
    workspace: principal.workspace,
    thread_id: request.thread_id,
    tool_call_id: request.tool_call_id,
    request,
    user,
    tool: catalog.byName.get(request.tool),
    findings,
    inputHash: createHmac("sha256", hashKey).update(input).digest("base64url"),
  };
}

export function judge(submission: Submission, rules: Rules, shownEffect?: Effect | null): Verdict {
  const { tool, thread_id, user, findings, request } = submission;
  const call = { thread_id, user, input: request.input, findings, shownEffect };
  return decide(tool, rules, call, Date.now());
}

/** An approval is for one tool, input and user, and never carries over to another. */
export function requireSameCall(call: CallRow, { request, user, inputHash }: Submission): void {
  const differs = [
    call.tool !== request.tool && "tool",
    call.input_hash !== inputHash && "input",
    call.user !== user && "user",
  ].filter(Boolean);
  if (differs.length === 0) return;
  throw new Problem(
    "call_mismatch",
    `This call was first submitted with another ${differs.join(" and ")}. A new call needs a new tool_call_id.`,
  );
}

const firstStatus = { allow: "released", ask: "pending", deny: "denied" } as const;

export function draftOf({ mask }: Ledger, submission: Submission, verdict: Verdict): Draft {
  const { request, tool, findings } = submission;
  const { input, summary } = mask(request);
  const expiresIn = request.expires_in ?? defaults.expirySeconds;
  return {
    id: newCallId(),
    workspace: submission.workspace,
    thread_id: submission.thread_id,
    tool_call_id: submission.tool_call_id,
    tool: request.tool,
    user: submission.user,
    input: JSON.stringify(input),
    input_hash: submission.inputHash,
    summary: toJsonText(summary),
    kind: tool?.questions ? "answers" : "approval",
    effect: verdict.effect,
    status: firstStatus[verdict.decision],
    reason: verdict.reason,
    key: verdict.key,
    fault: toJsonText(findings?.fault),
    ask_reason: verdict.decision === "ask" ? verdict.reason : null,
    card: tool ? JSON.stringify(cardOf(tool)) : null,
    attempt_id: verdict.decision === "allow" ? (request.attempt_id ?? null) : null,
    expires_in_ms: expiresIn === Infinity ? null : Math.ceil(expiresIn * 1000),
  };
}

const cardOf = ({ area, action_label, running_label, label, fingerprint }: Tool): Card => ({
  area,
  action_label,
  running_label,
  label,
  fingerprint,
});
