import { isObject, toJson } from "./encode.js";
import { AssentError } from "./error.js";
import { type Resources, submitJson } from "./resources.js";
import { pause, withRetries } from "./retry.js";
import type { Transport } from "./transport.js";
import type { Call, SubmitRequest, SubmitResult } from "./types.js";

/** Under the minute after which many proxies cut a silent request. */
const HOLD_SECONDS = 30;
/** With backoff, about a minute: a person's answer should outlast a restart of the server. */
const RETRIES_WHILE_WAITING = 10;
const WITHDRAW_MS = 2000;

export interface WaitOptions {
  /**
   * Seconds to wait for a person. After that the result is "pending", and the card stays open.
   * By default, until the card is answered or expires.
   */
  wait?: number | undefined;
  /** Aborting cancels the card, and rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called once if the call has to wait for a person. `call.url` is its card. */
  onPending?: ((call: Call) => unknown) | undefined;
  /** How often a request is repeated when Assent is unavailable: 3, and 10 once a card is open. */
  retries?: number | undefined;
}

type Calls = Resources["calls"];

/** Submits one attempt, and lets the server hold its answer for `wait` seconds. */
type Submit = (wait: number, signal?: AbortSignal) => Promise<SubmitResult>;

type Attempt = Omit<SubmitRequest, "input" | "wait">;

/** The input comes as JSON, so that it is not serialised anew for each submit. */
export function submitterOf(transport: Transport, attempt: Attempt, inputJson: string): Submit {
  return async (wait, signal) => {
    const json = `${toJson({ ...attempt, wait }).slice(0, -1)},"input":${inputJson}}`;
    const answer = await submitJson(transport, json, wait, signal);
    if (isAnswerTo(attempt, answer)) return answer;
    throw new AssentError("unexpected_answer", "Assent's answer is not a decision on this call.");
  };
}

/** Submits one attempt again and again, until the decision is not `ask` or the wait is over. */
export async function submitUntilDecided(
  calls: Calls,
  submit: Submit,
  { wait = Infinity, signal, onPending, retries }: WaitOptions,
): Promise<SubmitResult> {
  signal?.throwIfAborted();
  const deadline = performance.now() + wait * 1000;
  const secondsLeft = () => Math.max(0, deadline - performance.now()) / 1000;
  const hold = () => submit(Math.min(secondsLeft(), HOLD_SECONDS), signal);

  let answer: SubmitResult | undefined;
  try {
    // The first is not held, so that the card is known while it waits.
    answer = await withRetries(() => submit(0, signal), {
      retries: retries ?? 3,
      signal,
    });
    if (answer.decision === "ask") await onPending?.(answer.call);
    while (answer.decision === "ask" && secondsLeft() > 0) {
      answer = await withRetries(hold, {
        retries: retries ?? RETRIES_WHILE_WAITING,
        deadline,
        signal,
      });
      // A server that is shutting down answers at once instead of holding.
      if (answer.decision === "ask") await pause(Math.min(100, secondsLeft() * 1000), signal);
    }
    signal?.throwIfAborted();
    return answer;
  } catch (error) {
    // If this fails too, the card expires by itself, and the caller still needs the first error.
    if (signal?.aborted) await withdraw(calls, submit, answer?.call).catch(() => {});
    throw error;
  }
}

function isAnswerTo(attempt: Attempt, { decision, message, call }: SubmitResult): boolean {
  const sameCall =
    isObject(call) &&
    typeof call.id === "string" &&
    call.thread_id === attempt.thread_id &&
    call.tool_call_id === attempt.tool_call_id &&
    call.tool === attempt.tool &&
    (attempt.user === undefined || call.user === attempt.user);
  if (!sameCall || typeof message !== "string") return false;
  if (decision === "allow") return call.status === "released" || call.status === "answered";
  return decision === "ask" || decision === "deny";
}

/** Leaves no card open, and no release unaccounted for, behind an attempt that was given up. */
async function withdraw(calls: Calls, submit: Submit, known: Call | undefined) {
  const signal = AbortSignal.timeout(WITHDRAW_MS);
  if (known?.status === "pending") {
    try {
      await calls.cancel(known.id, { signal });
      return;
    } catch (error) {
      if (!(error instanceof AssentError && error.status === 409)) throw error;
    }
  }
  // The submit that was cut off may have opened a card or won the release. Repeating it tells.
  const { decision, call } = await submit(0, signal);
  if (decision === "ask") await calls.cancel(call.id, { signal });
  if (decision === "allow") {
    const error = "The runtime gave up before the tool ran.";
    await calls.outcome(call.id, { status: "failed", error }, { signal });
  }
}
