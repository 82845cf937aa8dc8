import { stringify as canonicalJson } from "safe-stable-stringify";
import type { Principal } from "../access/principal.js";
import type { Call, ResolveRequest } from "../contract/calls.js";
import { invalidField, Problem } from "../contract/problem.js";
import type { QuestionsInput } from "../contract/questions.js";
import type { Change } from "../events/change.js";
import { storeGrant } from "../permissions/grants.js";
import type { Rules } from "../policy/rules.js";
import { checkAnswers } from "./answers.js";
import { callEvent } from "./call-events.js";
import { visibleCall } from "./find.js";
import type { Ledger } from "./ledger.js";
import { presentCall } from "./present.js";
import { whyNotRemember } from "./remember.js";
import { type CallRow, isOverdue } from "./row.js";

const statusAfter = { approve: "approved", decline: "declined", answer: "answered" } as const;
const actionTaking = { remember: "approve", reason: "decline", answers: "answer" } as const;

/** A person's answer to a card. */
export async function resolveCall(
  ledger: Ledger,
  by: Principal,
  id: string,
  request: ResolveRequest,
): Promise<Call> {
  for (const [field, action] of Object.entries(actionTaking)) {
    if (request[field as keyof typeof actionTaking] !== undefined && request.action !== action) {
      throw invalidField(`/${field}`, `goes only with the action "${action}"`);
    }
  }
  const rules = await ledger.viewOf(by.workspace);
  const commit = request.remember ? ledger.changeEverywhere : ledger.change;
  const call = await commit(async (change) => {
    const found = await visibleCall(change.tx, by, id);
    const resolution = canonicalJson(request);
    if (found.resolved_by === by.actor && found.resolution === resolution) return found;

    if (request.remember === "always" && by.role !== "admin") {
      throw new Problem("forbidden", 'Only an admin may remember "always". Try "thread".');
    }
    if (isOverdue(found, change.now)) throw notPending("expired");
    if (found.status !== "pending") throw notPending(found.status);
    checkAction(found, request);
    if (request.remember) await remember(ledger, change, rules, by, found, request.remember);

    const status = statusAfter[request.action];
    const resolved = { status, reason: status, key: null, resolution };
    const data = { ...resolved, resolved_by: by.actor, resolved_at: change.now };
    // A change holds the event log's lock, so of two racing answers the second finds it resolved.
    await change.tx.call.updateMany({ where: { id }, data });
    change.emit(callEvent(ledger.publicUrl, { ...found, status }, by.actor));
    return { ...found, ...data };
  });
  return presentCall(ledger, rules, call);
}

export const notPending = (status: string): Problem =>
  new Problem("not_pending", `The call is ${status}, and waits for nobody.`);

function checkAction(call: CallRow, { action, answers }: ResolveRequest): void {
  if (action === "approve" && call.kind === "answers") {
    throw invalidField("/action", 'must be "answer" or "decline": this call puts questions');
  }
  if (action !== "answer") return;
  if (call.kind === "approval") {
    throw invalidField("/action", 'must be "approve" or "decline": this call puts no questions');
  }
  if (!answers) throw invalidField("/answers", "is required");
  checkAnswers((JSON.parse(call.input) as QuestionsInput).questions, answers);
}

async function remember(
  ledger: Ledger,
  change: Change,
  rules: Rules,
  by: Principal,
  call: CallRow,
  scope: "thread" | "always",
): Promise<void> {
  const cause = whyNotRemember(ledger, rules, call);
  if (cause) throw invalidField("/remember", `is not possible: ${cause}`, "not_grantable");
  const limits = scope === "thread" && { thread_id: call.thread_id, user: call.user ?? undefined };
  await storeGrant(change, ledger.catalog, by, { key: call.tool, ...limits });
}
