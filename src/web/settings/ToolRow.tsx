import { memo } from "react";
import type { ListedTool } from "../../client/index.js";
import { Description } from "../text/Description.js";
import { Moment } from "../text/Moment.js";
import { Verbatim } from "../text/Verbatim.js";
import { Badge } from "../ui/Notice.js";
import { canChange, hasSwitch, type Rules, type Setting, toolSetting } from "./rules.js";
import { SettingRow } from "./SettingRow.js";

interface ToolRowProps extends Omit<Setting, "key"> {
  tool: ListedTool;
  /** Said in place of the tool's description. */
  about?: string;
}

/** Takes its setting field by field, so that it is redrawn only when one of them changes. */
const ToolRow = memo(function ToolRow({ tool, about, ...setting }: ToolRowProps) {
  const { grant } = setting;
  const caveat = caveatOf(tool);
  return (
    <SettingRow
      name={tool.action_label}
      setting={{ ...setting, key: tool.name }}
      decision={tool.decision}
      switchable={hasSwitch(tool)}
      state={stateOf(tool)}
      heading={
        <p>
          <span className="tool-label">
            <Verbatim text={tool.action_label} />
          </span>
          <code>{tool.name}</code>
        </p>
      }
    >
      <Description text={about ?? tool.description} />
      {caveat && <p className="caveat">{caveat}</p>}
      {grant?.status === "stale" && (
        <p className="note">
          It has changed since it was allowed, so that grant no longer applies.
        </p>
      )}
      {grant?.status === "live" && grant.expires_at && (
        <p>
          Allowed until <Moment time={grant.expires_at} />.
        </p>
      )}
    </SettingRow>
  );
});

function stateOf(tool: ListedTool) {
  if (canChange(tool) && !tool.grantable) return <Badge tone="warn">Always asks</Badge>;
  if (tool.questions) return <span className="hint">Puts questions</span>;
  return <span className="hint">{tool.decision === "allow" ? "Allowed" : "Asks first"}</span>;
}

/** Why the tool has no switch, or what its switch does not do. */
function caveatOf(tool: ListedTool): string | undefined {
  if (!canChange(tool)) return undefined;
  if (tool.destructive) return "No switch: it removes something, so a person decides each time.";
  if (!tool.grantable) return "No switch: it is too sensitive to allow in advance.";
  const caveats = [
    tool.conditional_write &&
      "Only some calls change anything. The area’s switch does not cover those.",
    tool.conditional_destructive && "A call that removes something asks even when this is on.",
  ];
  return caveats.filter(Boolean).join(" ");
}

export function toolRow(rules: Rules, tool: ListedTool, about?: string) {
  const { key, ...setting } = toolSetting(rules, tool);
  return (
    <li key={key} className="tool">
      <ToolRow tool={tool} about={about} {...setting} />
    </li>
  );
}
