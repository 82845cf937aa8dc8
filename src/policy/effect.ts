import type { Findings, Tool } from "../catalog/tool.js";
import type { Effect } from "../contract/decisions.js";

export function effectOf(tool: Tool, findings: Findings): Effect {
  if (tool.destructive || findings.destructiveWhen) return "destructive";
  if (tool.write || (tool.conditional_write && findings.writeWhen)) return "write";
  return "read";
}

const strictness = { read: 0, write: 1, destructive: 2 };

export const stricter = (a: Effect, b: Effect): Effect => (strictness[a] < strictness[b] ? b : a);
