import { KeyRound } from "lucide-react";
import { useState } from "react";
import type { Key } from "../../client/index.js";
import { useSession } from "../session/session.js";
import { formatMoment } from "../text/format.js";
import { Verbatim } from "../text/Verbatim.js";
import { Badge } from "../ui/Notice.js";
import { Empty, Section } from "../ui/Page.js";
import { PagedList } from "../ui/PagedList.js";
import { usePages } from "../ui/use-pages.js";
import { AccessDialog } from "./AccessDialog.js";
import { NewKey, NewSignInLink } from "./NewCredential.js";

export function Keys() {
  const { assent } = useSession();
  const keys = usePages({
    queryKey: ["access", "keys"],
    fetchPage: (cursor) => assent.keys.list({ cursor }),
    items: (page) => page.keys,
  });
  const actions = (
    <>
      <NewSignInLink />
      <NewKey />
    </>
  );
  return (
    <Section
      title="API keys"
      about="Give the assistant a runtime key, so that it cannot approve its own calls."
      actions={actions}
    >
      <PagedList
        query={keys}
        empty={
          <Empty
            icon={KeyRound}
            title="No keys yet"
            about="Make one for each runtime and each person."
          />
        }
        row={(key) => <KeyRow key={key.id} apiKey={key} />}
      />
    </Section>
  );
}

function KeyRow({ apiKey }: { apiKey: Key }) {
  const { assent } = useSession();
  const { id, name, role, user, instance, expires_at, created_at, created_by } = apiKey;
  const [expired] = useState(() => expires_at !== null && Date.parse(expires_at) <= Date.now());
  const facts = [
    user && `for ${user}`,
    `made ${formatMoment(created_at)} by ${created_by}`,
    expires_at && `${expired ? "expired" : "expires"} ${formatMoment(expires_at)}`,
  ];
  return (
    <li className="row">
      <div className="grow">
        <p className="cluster">
          <span className="tool-label">
            <Verbatim text={name} />
          </span>
          <Badge>{role}</Badge>
          {instance && <Badge tone="warn">all workspaces</Badge>}
        </p>
        <p className="hint sentence">
          <Verbatim text={facts.filter(Boolean).join(" · ")} />
        </p>
      </div>
      <AccessDialog
        opener="Revoke"
        title="Revoke this key?"
        action="Revoke key"
        dangerous
        submit={() => assent.keys.revoke(id)}
      >
        <p>
          Whatever uses{" "}
          <strong>
            <Verbatim text={name} />
          </strong>{" "}
          is shut out at once. This cannot be undone.
        </p>
      </AccessDialog>
    </li>
  );
}
