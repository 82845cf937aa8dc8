import type { ListedTool } from "../contract/tools.js";
import type { Tool, ToolEntry } from "./tool.js";

/** From the least to the most that a person is asked. */
const classes = [
  "read",
  "conditional write",
  "write",
  "write, sometimes destructive",
  "write, never granted",
  "destructive",
  "questions",
] as const;

export type ToolClass = (typeof classes)[number];

/** A tool's class, in the words that the commands print. */
export function classOf(tool: Tool | ToolEntry | ListedTool): ToolClass {
  if (tool.questions) return "questions";
  if (tool.destructive) return "destructive";
  if (!tool.write && !tool.conditional_write) return "read";
  if (tool.grantable === false) return "write, never granted";
  if (!tool.write) return "conditional write";
  const sometimes = "granted" in tool ? tool.conditional_destructive : tool.destructive_when;
  return sometimes ? "write, sometimes destructive" : "write";
}

/** The classes that any of the tools have, each with its tools. */
export function groupByClass<T extends Tool | ToolEntry>(tools: readonly T[]): [ToolClass, T[]][] {
  return classes
    .map((name): [ToolClass, T[]] => [name, tools.filter((tool) => classOf(tool) === name)])
    .filter(([, members]) => members.length > 0);
}

/** Such as "3 tools (2 read; 1 destructive)". */
export function countByClass(tools: readonly (Tool | ToolEntry)[]): string {
  const counts = groupByClass(tools).map(([name, members]) => `${members.length} ${name}`);
  const total = `${tools.length} ${tools.length === 1 ? "tool" : "tools"}`;
  return counts.length > 0 ? `${total} (${counts.join("; ")})` : total;
}
