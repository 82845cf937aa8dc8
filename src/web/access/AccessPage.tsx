import { Lock } from "lucide-react";
import { may, useSession } from "../session/session.js";
import { Empty, Page } from "../ui/Page.js";
import { Keys } from "./Keys.js";
import { Webhooks } from "./Webhooks.js";

export function AccessPage() {
  const { me } = useSession();
  return (
    <Page title="Access" about="Who can reach this workspace, and what is told of its events.">
      {may.administer(me) ? (
        <>
          <Keys />
          <Webhooks />
        </>
      ) : (
        <Empty icon={Lock} title="Only for admins" about={`You are signed in as a ${me.role}.`} />
      )}
    </Page>
  );
}
