import type { CallReason } from "../contract/calls.js";
import type { Decision } from "../contract/decisions.js";
import { EVERY_TOOL } from "../contract/names.js";

export interface Ruling {
  decision: Decision;
  reason: CallReason;
  key: string | null;
}

/**
 * A ruling as a sentence for the model or a log.
 * `detail` is what was wrong with an invalid input, or a person's reason for declining.
 */
export function explain(tool: string, ruling: Ruling, detail?: string | null): string {
  const { decision, reason, key } = ruling;
  switch (reason) {
    case "unknown_tool":
      return `${tool} is not a known tool, so it cannot run.`;
    case "restricted":
      if (decision === "ask") return `${tool} needs a person's approval: ${key} is set to ask.`;
      if (key === EVERY_TOOL) return `${tool} cannot run: the assistant is paused.`;
      return `${tool} cannot run: ${key} is set to never run.`;
    case "invalid_input":
      return `The input to ${tool} is not valid: ${detail}`;
    case "question":
      return `${tool} waits for a person's answers.`;
    case "destructive":
      return `${tool} removes something, so a person must approve it.`;
    case "read":
      return `${tool} only reads, so it may run.`;
    case "not_grantable":
      return `${tool} needs a person's approval every time.`;
    case "tool_grant":
    case "family_grant":
      return `${tool} is allowed by the grant ${key}.`;
    case "no_grant":
      return `${tool} changes the workspace and has no grant, so a person must approve it.`;
    case "approved":
      return `A person approved this call to ${tool}.`;
    case "answered":
      return "A person answered the questions.";
    case "declined":
      return `A person declined this call to ${tool}.${detail ? ` Their reason: ${detail}` : ""}`;
    case "expired":
      return `Time ran out before this call to ${tool} could run. A new call will ask again.`;
    case "cancelled":
      return `This call to ${tool} was cancelled before it ran.`;
    case "tool_changed":
      return `${tool} now does more than its card showed, so it cannot run. Make a new call.`;
    case "already_released":
      return `This call to ${tool} was released before, and must not run a second time.`;
  }
}
