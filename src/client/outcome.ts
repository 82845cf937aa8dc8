import { isObject } from "./encode.js";
import { messageOf } from "./error.js";
import type { Resources } from "./resources.js";
import { withRetries } from "./retry.js";
import type { Call, OutcomeRequest } from "./types.js";

const MASK = "[secret]";
/** As the server masks a summary: shorter secrets would match ordinary words, or parts of them. */
const SHORTEST_QUOTED = 3;
const SHORTEST_INSIDE_A_WORD = 6;
const LONGEST_ERROR = 10_000;
/** The tool's result waits on the report, so it gets this long in all. */
const REPORT_MS = 5000;

export interface Report {
  /** The call, as the ledger last had it. */
  call: Call;
  /** Why the outcome could not be reported. The call then stays `released` in the ledger. */
  reportError?: unknown;
}

/** Never rejects: the tool has run, and its result matters more than the record of it. */
export async function reportOutcome(
  calls: Resources["calls"],
  { call, input }: { call: Call; input: Record<string, unknown> },
  failure?: { error: unknown },
): Promise<Report> {
  try {
    const outcome: OutcomeRequest = failure
      ? { status: "failed", error: storable(messageOf(failure.error), secretsOf(call, input)) }
      : { status: "succeeded" };
    const signal = AbortSignal.timeout(REPORT_MS);
    const send = () => calls.outcome(call.id, outcome, { signal });
    return { call: await withRetries(send, { retries: 3, signal }) };
  } catch (reportError) {
    return { call, reportError };
  }
}

/** Errors often quote their arguments, and the server no longer knows the secret ones. */
function storable(message: string, secrets: string[]): string {
  return secrets
    .filter(({ length }) => length >= SHORTEST_QUOTED)
    .toSorted((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(quotesOf(secret), MASK), message)
    .slice(0, LONGEST_ERROR)
    .toWellFormed();
}

function quotesOf(secret: string): string | RegExp {
  if (secret.length >= SHORTEST_INSIDE_A_WORD) return secret;
  return new RegExp(`(?<![a-zA-Z\\d])${secret.replace(/\W/g, "\\$&")}(?![a-zA-Z\\d])`, "g");
}

function secretsOf(call: Call, input: Record<string, unknown>): string[] {
  const masked = Object.keys(input).filter((name) => call.input[name] === MASK);
  return masked.flatMap((name) => textsIn(input[name]));
}

function textsIn(value: unknown): string[] {
  if (Array.isArray(value) || isObject(value)) return Object.values(value).flatMap(textsIn);
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}
