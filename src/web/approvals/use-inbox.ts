import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import type { Call } from "../../client/index.js";
import { hasStatus, useSession } from "../session/session.js";
import { usePages } from "../ui/use-pages.js";
import { callQuery } from "./queries.js";

const PAGE = 100;
const MOST_SETTLED = 50;

const isPending = (call: Call) => call.status === "pending";

/**
 * The cards of the inbox. A new one joins at the end and a settled one keeps its place, so that no
 * card slides under a pointer that was aimed at another.
 */
export function useInbox() {
  const { assent } = useSession();
  const [admitted, setAdmitted] = useState<Call[]>([]);
  const [room, setRoom] = useState(PAGE);
  const list = usePages({
    queryKey: ["calls", "pending"],
    fetchPage: (cursor) => assent.calls.list({ status: "pending", limit: PAGE, cursor }),
    items: (page) => page.calls,
    gcTime: 0,
  });
  const listed = new Map(list.data?.map((call) => [call.id, call]));

  // A card that has left the list is fetched by itself, to learn what became of it.
  const fetched = useQueries({
    queries: admitted.map(({ id }) => ({
      ...callQuery(assent, id),
      enabled: ({ state }: { state: { data?: Call } }) =>
        !listed.has(id) && (!state.data || isPending(state.data)),
    })),
  });
  const cards = admitted.flatMap((call, index) => {
    const { data, error } = fetched[index] ?? {};
    if (hasStatus(error, 404)) return [];
    return data && !isPending(data) ? data : (listed.get(call.id) ?? call);
  });

  const waiting = cards.filter(isPending);
  const known = new Set(admitted.map(({ id }) => id));
  const unseen = [...listed.values()].filter(({ id }) => !known.has(id)).reverse();
  const arrivals = unseen.slice(0, Math.max(0, room - waiting.length));
  if (arrivals.length > 0) {
    const settled = cards.filter((call) => !isPending(call) && !listed.has(call.id));
    const oldest = new Set(settled.slice(0, -MOST_SETTLED));
    setAdmitted([...cards.filter((call) => !oldest.has(call)), ...arrivals]);
  }

  return {
    list,
    cards,
    waiting: waiting.length,
    hasMore: list.hasNextPage || unseen.length > 0,
    showMore: () => {
      setRoom(room + PAGE);
      if (list.hasNextPage) void list.fetchNextPage();
    },
    clearSettled: () => setAdmitted(cards.filter((call) => isPending(call) || listed.has(call.id))),
  };
}
