import { SearchX } from "lucide-react";
import type { Thread } from "../../client/index.js";
import { hasStatus } from "../session/session.js";
import { spellOutUnseen } from "../text/unseen.js";
import { Loaded } from "../ui/Loaded.js";
import { Empty, Page } from "../ui/Page.js";
import { Composer } from "./Composer.js";
import { Files } from "./Files.js";
import { Messages } from "./Messages.js";
import { PendingCards } from "./PendingCards.js";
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
              <PendingCards thread={thread} />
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
