import type { QueryClient } from "@tanstack/react-query";

const REST_MS = 200;

/** Fetches a topic's queries again: at once for one change, a few times a second for a flood. */
export function createRefresher(queries: QueryClient) {
  const stale = new Set<string>();
  const running = new Set<string>();

  return async function refresh(...queryKey: string[]) {
    const topic = queryKey.join("/");
    stale.add(topic);
    if (running.has(topic)) return;
    running.add(topic);
    while (stale.delete(topic)) {
      // An answer that is already on its way may be from before the change.
      if (queries.isFetching({ queryKey }) > 0) stale.add(topic);
      await queries.invalidateQueries({ queryKey }, { cancelRefetch: false });
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    running.delete(topic);
  };
}
