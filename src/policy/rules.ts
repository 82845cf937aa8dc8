import type { Tool } from "../catalog/tool.js";
import { EVERY_TOOL } from "../contract/names.js";
import { GrantIndex, type Subject } from "./grant-index.js";

export type Tightened = "ask" | "deny";

/** All that bears on one workspace's decisions. */
export interface Rules {
  readonly grants: GrantIndex;
  readonly restrictions: Map<string, Tightened>;
  /** The operator's restrictions, which no workspace can lift. */
  readonly inherited: Map<string, Tightened>;
}

export const noRules = (): Rules => ({
  grants: new GrantIndex(),
  restrictions: new Map(),
  inherited: new Map(),
});

/** The strictest restriction that covers the tool. Of equally strict ones, the narrowest. */
export function restrictionOn(
  tool: Tool,
  { restrictions, inherited }: Rules,
): { key: string; decision: Tightened } | undefined {
  if (restrictions.size === 0 && inherited.size === 0) return undefined;
  const keys = [tool.name, tool.family, EVERY_TOOL];
  for (const decision of ["deny", "ask"] as const) {
    const key = keys.find((k) => restrictions.get(k) === decision || inherited.get(k) === decision);
    if (key !== undefined) return { key, decision };
  }
  return undefined;
}

/** The key of a live grant that matches the call: the tool's own name before its family. */
export function grantOn(tool: Tool, rules: Rules, call: Subject, now: number): string | undefined {
  if (rules.grants.matches(tool.name, tool.fingerprint, call, now)) return tool.name;
  if (tool.write && rules.grants.matches(tool.family, null, call, now)) return tool.family;
  return undefined;
}
