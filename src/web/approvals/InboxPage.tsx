import { formatCount, formatNumber } from "../text/format.js";
import { Loaded } from "../ui/Loaded.js";
import { Page } from "../ui/Page.js";
import { Card } from "./Card.js";
import { EmptyInbox } from "./EmptyInbox.js";
import { usePendingCount } from "./queries.js";
import { useInbox } from "./use-inbox.js";

export function InboxPage() {
  const { list, cards, waiting, hasMore, showMore, clearSettled } = useInbox();
  const pending = usePendingCount();
  const about = (
    <output>
      {pending > 0
        ? `${formatCount(pending, "call")} waiting. None runs until a person says so.`
        : "When the assistant needs a person’s word, it asks here."}
    </output>
  );
  const clear = cards.length > waiting && (
    <button type="button" className="button" onClick={clearSettled}>
      Clear settled
    </button>
  );
  return (
    <Page title="Approvals" about={about} actions={clear}>
      <Loaded query={list}>
        {() => (
          <div className="stack">
            {cards.map((call) => (
              <Card key={call.id} call={call} inList />
            ))}
            {hasMore && (
              <button type="button" className="button" onClick={showMore}>
                Show more ({formatNumber(waiting)} of {formatNumber(pending)} shown)
              </button>
            )}
            {waiting === 0 && !hasMore && <EmptyInbox />}
          </div>
        )}
      </Loaded>
    </Page>
  );
}
