import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Thread } from "../../client/index.js";
import { Card } from "../approvals/Card.js";
import { callQuery } from "../approvals/queries.js";
import { useSession } from "../session/session.js";
import { Loaded } from "../ui/Loaded.js";

const STEADY_MS = 1000;

/**
 * The very cards of the inbox: resolving one there or here resumes the run. When one goes, the next
 * takes its place under the pointer, so for a moment none takes a click.
 */
export function PendingCards({ thread }: { thread: Thread }) {
  const ids = thread.pending_tool_calls.map(({ call_id }) => call_id);
  const steady = useSteady(ids.join());
  if (ids.length === 0) return null;
  return (
    <fieldset className="stack" aria-label="Waiting for you" disabled={!steady}>
      {ids.map((id) => (
        <PendingCard key={id} id={id} />
      ))}
    </fieldset>
  );
}

function PendingCard({ id }: { id: string }) {
  const query = useQuery(callQuery(useSession().assent, id));
  return <Loaded query={query}>{(call) => <Card call={call} inList />}</Loaded>;
}

/** False for a moment after each change of `value`. */
function useSteady(value: string): boolean {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), STEADY_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled === value;
}
