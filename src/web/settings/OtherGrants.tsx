import type { Assent, Grant } from "../../client/index.js";
import { may, useSession } from "../session/session.js";
import { Verbatim } from "../text/Verbatim.js";
import { Loaded, LoadMore, Refusal } from "../ui/Loaded.js";
import { Badge } from "../ui/Notice.js";
import { Section } from "../ui/Page.js";
import { usePages } from "../ui/use-pages.js";
import { revokeGrant, useSettingsChange } from "./changes.js";
import { FAMILY_PREFIX, hasSwitch, type Rules } from "./rules.js";
import { keyLabel, limitsOf } from "./wording.js";

/** The grants that no switch shows: limited ones, and those that have stopped working. */
function useOtherGrants(rules: Rules) {
  const { assent } = useSession();
  const limited = usePages({
    queryKey: ["settings", "limited grants"],
    fetchPage: (cursor) => assent.grants.list({ standing: false, cursor }),
    items: (page) => page.grants,
  });
  const standing = [...rules.grants.values()].filter(
    (grant) => grant.status !== "live" || grant.expires_at !== null,
  );
  return { limited, standing, count: standing.length + (limited.data?.length ?? 0) };
}

/** They are listed below the tools, where one that comes or goes moves no switch. */
export function OtherGrantsLink({ rules }: { rules: Rules }) {
  const { count, limited } = useOtherGrants(rules);
  if (count === 0) return null;
  return (
    <a className="button" href="#grants">
      Other grants <Badge>{`${count}${limited.hasNextPage ? "+" : ""}`}</Badge>
    </a>
  );
}

export function OtherGrants({ rules }: { rules: Rules }) {
  const { limited, standing, count } = useOtherGrants(rules);
  if (count === 0 && !limited.error) return null;
  return (
    <Section
      anchor="grants"
      title="Limited and stale grants"
      about="These apply only within their limits, or no longer apply."
    >
      <Loaded query={limited}>
        {(grants) => (
          <ul className="panel rows">
            {[...standing, ...grants].map((grant) => (
              <GrantRow key={grant.id} grant={grant} rules={rules} />
            ))}
          </ul>
        )}
      </Loaded>
      <LoadMore query={limited} />
    </Section>
  );
}

type Action = "Renew" | "Revoke";

function GrantRow({ grant, rules }: { grant: Grant; rules: Rules }) {
  const offered = may.administer(useSession().me);
  const { mutate, isPending, error } = useSettingsChange((assent, action: Action) =>
    action === "Revoke" ? revokeGrant(assent, grant.id) : renew(assent, grant),
  );
  const tool = rules.tools.get(grant.key);
  const renewable = grant.status === "stale" && tool !== undefined && hasSwitch(tool);
  const actions: Action[] = renewable ? ["Renew", "Revoke"] : ["Revoke"];
  const label =
    tool?.action_label ??
    (grant.key.startsWith(FAMILY_PREFIX) ? keyLabel(grant.key, rules) : grant.key);
  return (
    <li className="row setting">
      <div className="grow">
        <p className="tool-label sentence">
          <Verbatim text={label} />
        </p>
        <p className="hint sentence">
          <Verbatim text={[...limitsOf(grant), `granted by ${grant.created_by}`].join(" · ")} />
        </p>
        {grant.status === "stale" && (
          <p className="note">
            {renewable
              ? "The tool has changed since. Read its description before you renew."
              : "The catalogue has changed since, and this can no longer be granted."}
          </p>
        )}
      </div>
      {grant.status === "stale" && <Badge tone="warn">Stale</Badge>}
      {grant.status === "expired" && <Badge>Expired</Badge>}
      {offered &&
        actions.map((action) => (
          <button
            key={action}
            type="button"
            className="button"
            disabled={isPending}
            onClick={() => mutate(action)}
          >
            {action}
          </button>
        ))}
      <Refusal error={error} />
    </li>
  );
}

/** Keeps every limit, the end date too: renewing must never widen a grant. */
const renew = (assent: Assent, { key, thread_id, user, where, expires_at }: Grant) =>
  assent.grants.create({
    key,
    thread_id: thread_id ?? undefined,
    user: user ?? undefined,
    where: where ?? undefined,
    expires_at: expires_at ?? undefined,
  });
