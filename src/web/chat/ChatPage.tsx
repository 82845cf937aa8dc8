import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { Thread } from "../../client/index.js";
import { Card } from "../approvals/Card.js";
import { callQuery } from "../approvals/queries.js";
import { hasStatus, useSession } from "../session/session.js";
import { spellOutUnseen } from "../text/unseen.js";
import { Loaded } from "../ui/Loaded.js";
import { Empty, Page } from "../ui/Page.js";
import { Composer } from "./Composer.js";
import { Files } from "./Files.js";
import { Messages } from "./Messages.js";
import { Publishing } from "./Publishing.js";
import { useThread } from "./queries.js";

const doings: Record<Thread["status"], string> = {
  idle: "Ready for your next message.",
  running: "The agent is working…",
  waiting: "The agent is waiting for you.",
};

export function ChatPage({ id }: { id: string }) {
  const query = useThread(id);
  if ([403, 404, 422].some((status) => hasStatus(query.error, status))) {
    return (
      <Page title="Thread">
        <Empty
          icon={SearchX}
          title="Thread not found"
          about="Only the admin or member who started a thread can open it. Sign in with the key that your MCP client uses."
        />
      </Page>
    );
  }
  const { data } = query;
  return (
    <Page
      title={spellOutUnseen(data?.title ?? "Thread")}
      about={data && <output>{doings[data.status]}</output>}
    >
      <Loaded query={query}>
        {(thread) => (
          <div className="chat">
            <div className="stack">
              <Messages thread={thread} />
              {thread.pending_tool_calls.map(({ call_id }) => (
                <PendingCard key={call_id} id={call_id} />
              ))}
              <Composer thread={thread} />
            </div>
            <div className="stack">
              <Publishing thread={thread} />
              <Files thread={thread} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

/** The very card of the inbox: resolving it there or here resumes the run. */
function PendingCard({ id }: { id: string }) {
  const query = useQuery(callQuery(useSession().assent, id));
  return <Loaded query={query}>{(call) => <Card call={call} inList />}</Loaded>;
}
