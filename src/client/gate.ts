import { toJson } from "./encode.js";
import { AssentError } from "./error.js";
import { type Report, reportOutcome } from "./outcome.js";
import type { Resources } from "./resources.js";
import { submitterOf, submitUntilDecided, type WaitOptions } from "./submit.js";
import type { Transport } from "./transport.js";
import type { Call, CallReason, SubmitRequest } from "./types.js";

export interface GateRequest extends Omit<SubmitRequest, "attempt_id" | "wait" | "input"> {
  /** The tool's arguments, as a JSON object. `{}` if left out. */
  input?: object | undefined;
  /** As in the options, which take precedence. */
  wait?: number | undefined;
}

export interface GateOptions<T> extends WaitOptions {
  /** For a tool that returns its failures: gives the error in a result, if it holds one. */
  errorOf?: ((value: T) => string | undefined) | undefined;
}

/** The tool may not run: not yet ("pending"), or not ever ("denied"). */
export interface NotAllowed {
  status: "pending" | "denied";
  reason: CallReason;
  /** Says why, in a sentence for the model. */
  message: string;
  call: Call;
}

/** The call's one `allow`. */
export interface Allowed {
  status: "allowed";
  reason: CallReason;
  message: string;
  /** For a questions tool, `call.answers` has the person's answers. */
  call: Call;
  /** A private copy of the input that was decided on, with its secret arguments. */
  input: Record<string, unknown>;
  /** Records that the tool succeeded, or else its error. It never rejects. */
  report: (failure?: { error: unknown }) => Promise<Report>;
}

export interface Ran<T> extends Report {
  status: "ran";
  value: T;
}

export type GateResult<T> = Ran<T> | NotAllowed;

export function createGate(transport: Transport, calls: Resources["calls"]) {
  async function admit(
    { input: given = {}, wait: requestedWait, ...fields }: GateRequest,
    { wait = requestedWait, signal, onPending, retries }: WaitOptions = {},
  ): Promise<Allowed | NotAllowed> {
    const json = toJson(given);
    const input = JSON.parse(json) as Record<string, unknown>;
    const { decision, reason, message, call } = await submitUntilDecided(
      calls,
      submitterOf(transport, { ...fields, attempt_id: randomId() }, json),
      { wait, signal, onPending, retries },
    );
    if (decision !== "allow") {
      return { status: decision === "ask" ? "pending" : "denied", reason, message, call };
    }

    const report: Allowed["report"] = (failure) => reportOutcome(calls, { call, input }, failure);
    // The tool usually closes over the caller's own object, which anything may have changed.
    if (toJson(given) !== json) {
      const error = new AssentError("input_changed", "The input changed after it was submitted.");
      await report({ error });
      throw error;
    }
    return { status: "allowed", reason, message, call, input, report };
  }

  async function gate<T>(
    request: GateRequest,
    run: (allowed: Pick<Allowed, "call" | "input">) => T | PromiseLike<T>,
    options: GateOptions<T> = {},
  ): Promise<GateResult<T>> {
    const admission = await admit(request, options);
    if (admission.status !== "allowed") return admission;

    const { call, input, report } = admission;
    let value: T;
    try {
      value = await run({ call, input });
    } catch (error) {
      await report({ error });
      throw error;
    }
    const error = options.errorOf?.(value);
    return { status: "ran", value, ...(await report(error === undefined ? undefined : { error })) };
  }

  return {
    /**
     * Submits the call, waits for its decision, runs the function at most once and only on
     * `allow`, and reports the outcome. It rejects with the function's own error, or, without
     * having run it, with an AssentError or the signal's reason.
     */
    gate,
    /** The first half of `gate`, for a tool that runs elsewhere or gives a stream. */
    admit,
  };
}

/** Not `randomUUID`, which browsers keep from pages served over plain HTTP. */
function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
