import { ChevronDown } from "lucide-react";
import { type CSSProperties, useState } from "react";
import type { ListedTool } from "../../client/index.js";
import { may, useSession } from "../session/session.js";
import { formatCount } from "../text/format.js";
import { Verbatim } from "../text/Verbatim.js";
import { canChange, EVERY_TOOL, familyKey, isInFamily, type Rules, settingOf } from "./rules.js";
import { SettingRow } from "./SettingRow.js";
import { toolRow } from "./ToolRow.js";
import { keyLabel } from "./wording.js";

interface AreaProps {
  name: string;
  rules: Rules;
  /** All of the area's tools: its switch covers those that a search hides, too. */
  tools: ListedTool[];
  shown: ListedTool[];
}

export function Area({ name, rules, tools, shown }: AreaProps) {
  const [open, setOpen] = useState(true);
  const setting = settingOf(rules, familyKey(name), [EVERY_TOOL]);
  const restricted = [setting.restriction?.decision, setting.heldBy?.decision];
  const allowed = setting.grant?.status === "live" && !restricted.some(Boolean);
  const switchable = tools.some(isInFamily);
  const size = { "--tools": open ? shown.length : 0 } as CSSProperties;
  return (
    <section className="panel area" style={size}>
      <header>
        <SettingRow
          name={`The ${name} area`}
          setting={setting}
          decision={restricted.includes("deny") ? "deny" : allowed ? "allow" : "ask"}
          switchable={switchable}
          state={<AreaState allowed={allowed} switchable={switchable} />}
          heading={
            <h2>
              <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
                <span>
                  <Verbatim text={name} />
                </span>
                <ChevronDown />
              </button>
            </h2>
          }
        >
          {switchable && <p>{coverage(tools)}</p>}
        </SettingRow>
      </header>
      <div hidden={!open}>
        <Group title="What it can change" rules={rules} tools={shown.filter(canChange)} />
        <Group title="What it can look at" rules={rules} tools={shown.filter(isRead)} />
        <Group title="What it can ask you" rules={rules} tools={shown.filter(isQuestions)} />
      </div>
    </section>
  );
}

const isQuestions = (tool: ListedTool) => tool.questions && !canChange(tool);

const isRead = (tool: ListedTool) => !tool.questions && !canChange(tool);

function AreaState({ allowed, switchable }: { allowed: boolean; switchable: boolean }) {
  const offered = may.administer(useSession().me) && switchable;
  return (
    (allowed || offered) && <span className="hint">{allowed ? "Area allowed" : "Allow area"}</span>
  );
}

function coverage(tools: ListedTool[]): string {
  const changing = tools.filter(canChange);
  const asking = changing.filter((tool) => !tool.grantable).length;
  const separate = changing.filter((tool) => tool.grantable && tool.conditional_write).length;
  const leftOut = [
    asking > 0 && `${asking} that must ask every time`,
    separate > 0 && `${separate} with a separate switch`,
  ].filter(Boolean);
  const covers = `Covers ${formatCount(changing.length - asking - separate, "tool")}, and any added later.`;
  return leftOut.length > 0 ? `${covers} Leaves out ${leftOut.join(" and ")}.` : covers;
}

/** Each extended tool follows its parent. A parent that is listed elsewhere is only named. */
function Group({ title, rules, tools }: { title: string; rules: Rules; tools: ListedTool[] }) {
  if (tools.length === 0) return null;
  const byParent = Map.groupBy(tools, (tool) => tool.parent);
  const top = byParent.get(null) ?? [];
  const names = new Set(top.map((tool) => tool.name));
  const elsewhere = [...byParent.keys()]
    .filter((name) => name !== null)
    .filter((name) => !names.has(name));

  function extended(parent: string, named: boolean) {
    const children = byParent.get(parent);
    return (
      children && (
        <li key={`under ${parent}`} className="extended">
          {named && (
            <p>
              <Verbatim text={`Found through ${keyLabel(parent, rules)}`} />
            </p>
          )}
          <ul>{children.map((tool) => toolRow(rules, tool))}</ul>
        </li>
      )
    );
  }
  return (
    <>
      <h3>{title}</h3>
      <ul>
        {top.flatMap((tool) => [toolRow(rules, tool), extended(tool.name, false)])}
        {elsewhere.map((parent) => extended(parent, true))}
      </ul>
    </>
  );
}
