import type { Findings, Tool } from "../catalog/tool.js";
import type { Decision, Effect, RuleReason } from "../contract/decisions.js";
import { effectOf, stricter } from "./effect.js";
import type { Subject } from "./grant-index.js";
import { grantOn, restrictionOn, type Rules } from "./rules.js";

export interface Proposal extends Subject {
  /** What the tool's schema and conditions make of the input. */
  findings: Findings | undefined;
  /** The effect that the call's card showed. The call is never judged as milder. */
  shownEffect?: Effect | null;
}

export interface Verdict {
  decision: Decision;
  reason: RuleReason;
  effect: Effect | null;
  key: string | null;
}

/**
 * Decides one call. The first line that matches wins, as in the table in docs/rules.md.
 *
 * Its laws, each a property test:
 * - No grant reaches a destructive or non-grantable call.
 * - No family grant reaches a conditional write.
 * - A restriction never loosens a decision, and a grant never tightens one.
 * - The order in which grants and restrictions were made never matters.
 */
export function decide(tool: Tool | undefined, rules: Rules, call: Proposal, now: number): Verdict {
  if (!tool || !call.findings) return deny("unknown_tool", null);

  const effect = stricter(effectOf(tool, call.findings), call.shownEffect ?? "read");
  const restriction = restrictionOn(tool, rules);

  if (restriction?.decision === "deny") return deny("restricted", effect, restriction.key);
  if (call.findings.fault !== null) return deny("invalid_input", effect);
  if (tool.questions) return ask("question", effect);
  if (effect === "destructive") return ask("destructive", effect);
  if (restriction?.decision === "ask") return ask("restricted", effect, restriction.key);
  if (effect === "read") return allow("read", effect);
  if (!tool.grantable) return ask("not_grantable", effect);

  const grant = grantOn(tool, rules, call, now);
  if (grant === tool.name) return allow("tool_grant", effect, grant);
  if (grant === tool.family) return allow("family_grant", effect, grant);
  return ask("no_grant", effect);
}

const verdict =
  (decision: Decision) =>
  (reason: RuleReason, effect: Effect | null, key: string | null = null): Verdict => ({
    decision,
    reason,
    effect,
    key,
  });

const allow = verdict("allow");
const ask = verdict("ask");
const deny = verdict("deny");
