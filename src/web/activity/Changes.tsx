import { History } from "lucide-react";
import type { Event, Grant, Key, Restriction } from "../../client/index.js";
import { useSession } from "../session/session.js";
import { EVERY_TOOL, type Rules, useRules } from "../settings/rules.js";
import { keyLabel, limitsOf } from "../settings/wording.js";
import { Moment } from "../text/Moment.js";
import { Verbatim } from "../text/Verbatim.js";
import { Empty, Section } from "../ui/Page.js";
import { PagedList } from "../ui/PagedList.js";
import { usePages } from "../ui/use-pages.js";

const PAGE = 15;

export function Changes() {
  const { assent } = useSession();
  const rules = useRules().data;
  const changes = usePages({
    queryKey: ["changes"],
    async fetchPage(cursor) {
      const page = await assent.events.list({
        about: "settings",
        order: "newest",
        limit: PAGE,
        cursor,
      });
      // The events' cursor never ends by itself.
      return { ...page, next_cursor: page.events.length < PAGE ? null : page.next_cursor };
    },
    items: (page) => page.events,
  });
  return (
    <Section anchor="changes" title="Changes to the settings">
      <PagedList
        query={changes}
        empty={
          <Empty
            icon={History}
            title="No changes yet"
            about="Grants, restrictions and keys are listed here, with who made them."
          />
        }
        row={(event) => (
          <li key={event.id} className="row">
            <p className="grow">
              <span className="tool-label">
                <Verbatim text={event.actor} />
              </span>{" "}
              <Verbatim text={describe(event, rules)} />
            </p>
            <Moment time={event.at} />
          </li>
        )}
      />
    </Section>
  );
}

function describe({ type, data, workspace }: Event, rules: Rules | undefined): string {
  const { key = "", decision } = data as Partial<Restriction>;
  const { name, role } = data as Partial<Key>;
  const subject = keyLabel(key, rules) + (workspace === "*" ? " in all workspaces" : "");
  const limited = [subject, ...limitsOf(data as Partial<Grant>)].join(" ");
  switch (type) {
    case "grant.created":
      return `allowed ${limited}`;
    case "grant.revoked":
      return `revoked the grant for ${limited}`;
    case "restriction.set":
      if (key === EVERY_TOOL && decision === "deny") return `paused ${subject}`;
      return `set ${subject} to ${decision === "deny" ? "never run" : "ask every time"}`;
    case "restriction.removed":
      return `lifted the restriction on ${subject}`;
    case "key.created":
      return `made the ${role} key “${name}”`;
    case "key.revoked":
      return `revoked the ${role} key “${name}”`;
    default:
      return type;
  }
}
