import type { Tool } from "../catalog/tool.js";
import type { ListedTool, ToolDetail } from "../contract/tools.js";
import { decide, type Proposal } from "../policy/decide.js";
import { grantOn, restrictionOn, type Rules } from "../policy/rules.js";

/** A valid call that writes if it can and removes nothing, for no thread and no user. */
const ORDINARY_CALL: Proposal = {
  findings: { fault: null, writeWhen: true, destructiveWhen: false },
};

export type Standing = Pick<ListedTool, "granted" | "granted_by" | "restricted_by" | "decision">;

/** What a workspace's standing settings make of a tool. */
export function standingOf(tool: Tool, rules: Rules, now: number): Standing {
  const grant = tool.grantable ? grantOn(tool, rules, ORDINARY_CALL, now) : undefined;
  return {
    granted: grant !== undefined,
    granted_by: grant ?? null,
    restricted_by: restrictionOn(tool, rules)?.key ?? null,
    decision: decide(tool, rules, ORDINARY_CALL, now).decision,
  };
}

export const listedTool = (tool: Tool, standing: Standing): ListedTool => ({
  name: tool.name,
  area: tool.area,
  action_label: tool.action_label,
  running_label: tool.running_label,
  label: tool.label,
  description: tool.description,
  write: tool.write,
  conditional_write: tool.conditional_write,
  destructive: tool.destructive,
  grantable: tool.grantable,
  tier: tool.tier,
  parent: tool.parent,
  conditional_destructive: !tool.destructive && tool.destructive_when !== null,
  questions: tool.questions,
  ...standing,
});

export const toolDetail = (tool: Tool, standing: Standing): ToolDetail => ({
  ...listedTool(tool, standing),
  input_schema: tool.input_schema,
  write_when: tool.write_when,
  destructive_when: tool.destructive_when,
  secret_inputs: [...tool.secret_inputs],
  revision: tool.revision,
});
