import { Search, SearchX } from "lucide-react";
import { memo, useDeferredValue, useState } from "react";
import type { ListedTool } from "../../client/index.js";
import { may, useSession } from "../session/session.js";
import { formatCount } from "../text/format.js";
import { Select } from "../ui/Field.js";
import { Loaded } from "../ui/Loaded.js";
import { Empty, Page } from "../ui/Page.js";
import { Area } from "./Area.js";
import { OtherGrants, OtherGrantsLink } from "./OtherGrants.js";
import { PauseControl } from "./PauseControl.js";
import { canChange, type Rules, useRules } from "./rules.js";

export function SettingsPage() {
  const { me } = useSession();
  const query = useRules();
  const about = may.administer(me)
    ? "The assistant asks before it changes anything, unless you switch that on here."
    : "What the assistant may do without asking. Only an admin can change this.";
  return (
    <Page
      title="Settings"
      about={about}
      actions={query.data && <PauseControl rules={query.data} />}
    >
      <Loaded query={query}>{(rules) => <Catalog rules={rules} />}</Loaded>
    </Page>
  );
}

const MANY_TOOLS = 300;

const views = {
  all: "All tools",
  allow: "Switched on",
  ask: "Those that ask",
  deny: "Blocked",
};

function Catalog({ rules }: { rules: Rules }) {
  const { me } = useSession();
  const [search, setSearch] = useState("");
  const [view, setView] = useState("all");
  return (
    <>
      <search className="toolbar cluster">
        <div className="search grow">
          <Search />
          <input
            type="search"
            className="input"
            aria-label="Search tools"
            placeholder={`Search ${formatCount(rules.tools.size, "tool")}`}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        </div>
        <Select
          aria-label="Show"
          options={views}
          value={view}
          onChange={(event) => setView(event.target.value)}
        />
        {may.readRules(me) && <OtherGrantsLink rules={rules} />}
      </search>
      <Areas rules={rules} search={useDeferredValue(search)} view={view} />
      {may.readRules(me) && <OtherGrants rules={rules} />}
    </>
  );
}

const Areas = memo(function Areas(props: { rules: Rules; search: string; view: string }) {
  const { rules, search, view } = props;
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const areas = [...Map.groupBy(rules.tools.values(), (tool) => tool.area)]
    .map(([name, tools]) => ({
      name,
      tools,
      shown: tools.filter((tool) => isInView(tool, view) && matches(tool, words)),
    }))
    .filter(({ shown }) => shown.length > 0);
  if (areas.length === 0) {
    return (
      <Empty icon={SearchX} title="No tool matches" about="Try fewer words, or show all tools." />
    );
  }
  return (
    <div className={rules.tools.size > MANY_TOOLS ? "stack many-tools" : "stack"}>
      {areas.map((area) => (
        <Area key={area.name} rules={rules} {...area} />
      ))}
    </div>
  );
});

const isInView = (tool: ListedTool, view: string) =>
  view === "all" || (tool.decision === view && (view !== "allow" || canChange(tool)));

function matches({ name, area, action_label, description }: ListedTool, words: string[]) {
  if (words.length === 0) return true;
  const text = `${action_label} ${name} ${area} ${description}`.toLowerCase();
  return words.every((word) => text.includes(word));
}
