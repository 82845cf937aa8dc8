import { createHmac } from "node:crypto";
import { stringify as canonicalJson } from "safe-stable-stringify";
import type { SubmitRequest } from "../contract/calls.js";
import { Problem } from "../contract/problem.js";
import type { Ledger } from "./ledger.js";
import type { CallRow } from "./row.js";
import type { Submission } from "./submission.js";

/** Stands for an input that is stored with its secret arguments masked. */
export const hashInput = ({ hashKey }: Ledger, { input = {} }: SubmitRequest): string =>
  createHmac("sha256", hashKey).update(canonicalJson(input)).digest("base64url");

/**
 * The stored call that a submission names, if there is one. An approval is for one tool, input and
 * user, and never carries over to another, so a submission that differs in any is refused.
 */
export async function findBound(
  ledger: Ledger,
  submission: Submission,
): Promise<CallRow | undefined> {
  const call = await ledger.findCall(submission);
  if (!call) return undefined;
  const differs = [
    call.tool !== submission.request.tool && "tool",
    !hasInput(ledger, call, submission.request) && "input",
    call.user !== submission.user && "user",
  ].filter(Boolean);
  if (differs.length === 0) return call;
  throw new Problem(
    "call_mismatch",
    `This call was first submitted with another ${differs.join(" and ")}. A new call needs a new tool_call_id.`,
  );
}

function hasInput(ledger: Ledger, call: CallRow, request: SubmitRequest): boolean {
  if (call.input_hash !== null) return call.input_hash === hashInput(ledger, request);
  const { input = {} } = request;
  // A runtime nearly always sends the fields in the same order again.
  if (call.input === JSON.stringify(input)) return true;
  return canonicalJson(JSON.parse(call.input)) === canonicalJson(input);
}
