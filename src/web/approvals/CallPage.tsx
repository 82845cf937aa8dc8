import { useQuery } from "@tanstack/react-query";
import { Building2, SearchX } from "lucide-react";
import { Link, useSearchParams } from "wouter";
import { useSignOut } from "../session/Account.js";
import { hasStatus, useSession } from "../session/session.js";
import { Verbatim } from "../text/Verbatim.js";
import { Loaded } from "../ui/Loaded.js";
import { Empty, Page } from "../ui/Page.js";
import { Card } from "./Card.js";
import { callQuery } from "./queries.js";

export function CallPage({ id }: { id: string }) {
  const { assent, me } = useSession();
  const workspace = useSearchParams()[0].get("workspace") ?? me.workspace;
  const query = useQuery(callQuery(assent, id));
  const missing = hasStatus(query.error, 404) || hasStatus(query.error, 422);
  const back = (
    <Link className="button" href="/approvals">
      Open the inbox
    </Link>
  );
  return (
    <Page title="Approval" actions={back}>
      {!missing ? (
        <Loaded query={query}>{(call) => <Card call={call} />}</Loaded>
      ) : workspace !== me.workspace ? (
        <OtherWorkspace workspace={workspace} />
      ) : (
        <Empty
          icon={SearchX}
          title="Call not found"
          about="It may have been made for someone else, or removed since. Check that the link is whole."
        />
      )}
    </Page>
  );
}

function OtherWorkspace({ workspace }: { workspace: string }) {
  const { me } = useSession();
  const signOut = useSignOut();
  const about = (
    <>
      The link is for{" "}
      <strong>
        <Verbatim text={workspace} />
      </strong>
      , and you are signed in to <strong>{me.workspace}</strong>.
    </>
  );
  return (
    <Empty icon={Building2} title="This call is in another workspace" about={about}>
      <button type="button" className="button" onClick={signOut}>
        Sign in with another key
      </button>
    </Empty>
  );
}
