import { useQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { useState } from "react";
import type { Me } from "../../client/index.js";
import { may, useSession } from "../session/session.js";
import { Copyable } from "../ui/Copyable.js";
import { Empty } from "../ui/Page.js";
import { sampleCall } from "./sample-call.js";

export function EmptyInbox() {
  const { me } = useSession();
  const sends = may.administer(me) || me.role === "runtime";
  return (
    <Empty
      icon={Inbox}
      title="Nothing is waiting"
      about="A card appears here as soon as the assistant asks."
    >
      {sends && <FirstCall />}
    </Empty>
  );
}

function FirstCall() {
  const { assent, me } = useSession();
  const { data } = useQuery({
    queryKey: ["settings", "sample"],
    queryFn: () => sampleCall(assent),
  });
  const [id] = useState(() => `try_${Date.now().toString(36)}`);
  if (!data) return null;
  return (
    <>
      <p>
        To see one now, send a call as a runtime would. Run this where the server was started, or
        set <code>ASSENT_KEY</code> to a runtime’s key.
      </p>
      <Copyable text={curl(me, { thread_id: "first_chat", tool_call_id: id, ...data })} />
    </>
  );
}

function curl({ workspace }: Me, body: object): string {
  const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  return [
    `curl ${quoted(`${location.origin}/assistant/calls/`)}`,
    '-H "X-API-Key: ${ASSENT_KEY:-$(cat .assent/operator.key)}"',
    `-H ${quoted(`X-Workspace: ${workspace}`)} -H 'Content-Type: application/json'`,
    `-d ${quoted(JSON.stringify(body, null, 2).replaceAll("\n", "\n  "))}`,
  ].join(" \\\n  ");
}
