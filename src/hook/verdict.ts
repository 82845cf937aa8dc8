import { writeSync } from "node:fs";
import { notCleared } from "../client/error.js";

/** What Claude Code is told. Without one, its own permission rules decide. */
export interface Verdict {
  permissionDecision: "allow" | "deny";
  permissionDecisionReason: string;
  additionalContext?: string | undefined;
}

/** A denial must fit in a pipe: cut short, it would be no JSON, and the tool would run. */
const LONGEST_REASON = 4000;

export const deny = (reason: string): Verdict => ({
  permissionDecision: "deny",
  permissionDecisionReason: reason.slice(0, LONGEST_REASON).toWellFormed(),
});

export const failure = (error: unknown): Verdict => deny(notCleared(error));

/** The hook's one way out. Claude Code takes most other statuses as leave to run the tool. */
export function finish(verdict: Verdict | undefined): never {
  if (verdict) {
    print(
      `${JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", ...verdict } })}\n`,
    );
  }
  process.exit(0);
}

/** False if nobody reads standard output any more. */
export function print(text: string): boolean {
  try {
    writeSync(1, text);
    return true;
  } catch {
    return false;
  }
}
