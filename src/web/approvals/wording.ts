import type { Call, CallReason, CallStatus, Effect } from "../../client/index.js";
import type { Tone } from "../ui/Notice.js";

export const statuses: Record<CallStatus, [label: string, tone: Tone]> = {
  pending: ["Waiting", "warn"],
  approved: ["Approved", "good"],
  answered: ["Answered", "good"],
  released: ["Started", "good"],
  succeeded: ["Succeeded", "good"],
  failed: ["Failed", "bad"],
  denied: ["Denied", "bad"],
  declined: ["Declined", "bad"],
  expired: ["Expired", "plain"],
  cancelled: ["Cancelled", "plain"],
};

export const effects: Record<Effect, string> = {
  read: "Only looks",
  write: "Makes a change",
  destructive: "Removes something",
};

export const titleOf = (call: Call) => call.action_label ?? call.tool;

/** The tool's own tense for where the call is. One that did not run is never told as done. */
export function inItsTense(call: Call): string {
  if (call.status === "succeeded") return call.label ?? call.tool;
  if (call.status === "released") return call.running_label ?? call.tool;
  return titleOf(call);
}

export function inputCaption({ status, input }: Call): string {
  if (status !== "pending") return "Input";
  return Object.values(input).includes("[secret]")
    ? "It will run with this input. What is marked [secret] is hidden, and could be anything"
    : "It will run with exactly this input";
}

export function whyItAsks({ reason }: Call): string {
  switch (reason) {
    case "question":
      return "The assistant needs your answer to go on.";
    case "destructive":
      return "It asks because this removes something, which may not be recoverable.";
    case "not_grantable":
      return "It asks because this is too sensitive to allow in advance.";
    case "restricted":
      return "It asks because the settings restrict it to asking every time.";
    default:
      return "It asks because this changes your workspace, and has not been allowed in advance.";
  }
}

const by = (actor: string | null) => (actor ? ` by ${actor}` : "");

const accounts: Record<CallReason, (call: Call) => string> = {
  read: () => "Ran unasked: it only looks",
  tool_grant: () => "Allowed by a grant for this tool",
  family_grant: ({ area }) => `Allowed by the grant for ${area}`,
  approved: (call) => `Approved${by(call.resolved_by)}`,
  answered: (call) => `Answered${by(call.resolved_by)}`,
  declined: (call) => `Declined${by(call.resolved_by)}`,
  cancelled: (call) => `Cancelled${by(call.cancelled_by ?? call.resolved_by)}`,
  expired: () => "Expired: time ran out before it ran",
  restricted: ({ key }) =>
    key === "*" ? "Denied: the assistant was paused" : "Denied by a restriction",
  unknown_tool: () => "Denied: there is no such tool",
  invalid_input: () => "Denied: the input was not valid",
  tool_changed: () => "Denied: the tool changed after it asked",
  already_released: () => "Already released",
  question: () => "Waiting for an answer",
  destructive: () => "Waiting for a person",
  not_grantable: () => "Waiting for a person",
  no_grant: () => "Waiting for a person",
};

/** Who or what let the call run, or kept it from running. */
export const accountOf = (call: Call) =>
  call.status === "pending" ? "Waiting for a person" : accounts[call.reason](call);
