import type { Activity } from "../../client/index.js";
import { useRules } from "../settings/rules.js";
import { toolRow } from "../settings/ToolRow.js";
import { formatCount, formatMoment } from "../text/format.js";
import { Loaded } from "../ui/Loaded.js";
import { Section } from "../ui/Page.js";

export function OftenApproved({ tools }: { tools: Activity["often_approved"] }) {
  const query = useRules();
  return (
    <Section
      title="People keep approving these"
      about="Once switched on, a tool runs without asking."
    >
      <Loaded query={query}>
        {(rules) => (
          <ul className="panel rows">
            {tools.map(({ tool: name, approved, declined, last_approved_at }) => {
              const tool = rules.tools.get(name);
              const refusals =
                declined === 0 ? "never declined" : `declined ${formatCount(declined, "time")}`;
              const about = `Approved ${formatCount(approved, "time")}, ${refusals}. Last on ${formatMoment(last_approved_at)}.`;
              return tool && toolRow(rules, tool, about);
            })}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
