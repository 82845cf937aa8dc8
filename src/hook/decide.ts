import { addAbortSignal } from "node:stream";
import type { Allowed, Assent, Call, GateRequest } from "../client/index.js";
import { readPayload } from "./payload.js";
import type { Stop } from "./stop.js";
import { CLEANUP_SECONDS, FIRST_ANSWER_SECONDS } from "./timing.js";
import { deny, print, type Verdict } from "./verdict.js";

export interface HookOptions {
  wait: number;
  unknown: "deny" | "pass";
}

/** Decides the call on standard input. Undefined leaves it to Claude Code's own rules. */
export async function decide(
  assent: Assent,
  { wait, unknown }: HookOptions,
  stop: Stop,
): Promise<Verdict | undefined> {
  const { signal } = stop;
  stop.after(FIRST_ANSWER_SECONDS, "Standard input did not end.");
  const request = await readPayload(addAbortSignal(signal, process.stdin));

  stop.after(FIRST_ANSWER_SECONDS - process.uptime(), `Assent at ${assent.url} did not answer.`);
  if (unknown === "pass" && (await isUnknown(assent, request, signal))) return undefined;

  let card: Call | undefined;
  function onPending(call: Call) {
    card = call;
    stop.after(wait, `Nobody answered its card within ${wait} s. A new call will ask again.`);
    // No signal comes when Claude Code is killed, but a write fails. JSON may start with spaces.
    setInterval(() => print(" ") || stop.now("Claude Code has gone."), 2000);
  }

  try {
    // A hook that is killed cannot cancel its card, so the card lasts no longer than the hook.
    const expires_in = Math.ceil(wait) + CLEANUP_SECONDS;
    const admission = await assent.admit({ ...request, expires_in }, { signal, onPending });
    return admission.status === "allowed" ? permit(admission) : deny(admission.message);
  } catch (error) {
    // After an abort the client has cancelled the card. If this fails, the card expires.
    if (card && !signal.aborted) await assent.calls.cancel(card.id, { signal }).catch(() => {});
    throw error;
  }
}

/** By a check, since a submit would record as denied a call that then runs. */
async function isUnknown(assent: Assent, { tool }: GateRequest, signal: AbortSignal) {
  const { decision, reason } = await assent.check({ tool }, { signal });
  return decision === "deny" && reason === "unknown_tool";
}

function permit({ reason, message, call }: Allowed): Verdict | undefined {
  // An `allow` would skip Claude Code's own prompt for a read outside the project.
  if (reason === "read") return undefined;
  return {
    permissionDecision: "allow",
    permissionDecisionReason: message,
    additionalContext: call.answers ? `${message} ${JSON.stringify(call.answers)}` : undefined,
  };
}
