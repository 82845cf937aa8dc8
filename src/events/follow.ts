import type { Event } from "../contract/events.js";
import { limits } from "../contract/limits.js";
import type { EventLog } from "./change.js";
import { type Audience, listEvents, maySee } from "./list.js";
import { presentEvent } from "./stored.js";

const HEARTBEAT_MS = 15_000;

/**
 * Yields the events after an id, in order and without end: from the database while it is behind,
 * then from the feed. It yields an empty list when it has been quiet for a while, and when a key
 * is revoked, so that the reader can check its credential.
 */
export async function* followEvents(
  { database, feed }: EventLog,
  audience: Audience,
  after: number,
  stop: AbortSignal,
): AsyncGenerator<Event[]> {
  let heard: Event[] = [];
  let behind = true;
  let stirred = false;
  let wake = () => {};

  function stir(): void {
    stirred = true;
    wake();
  }
  function fallBehind(): void {
    heard = [];
    behind = true;
    stir();
  }

  const unsubscribe = feed.subscribe({
    event(event) {
      if (event.type === "key.revoked") stir();
      if (!maySee(audience, event)) return;
      if (heard.push(presentEvent(event)) > limits.pageSize) fallBehind();
      else stir();
    },
    reset: fallBehind,
  });
  const heartbeat = setInterval(stir, HEARTBEAT_MS);
  stop.addEventListener("abort", stir);

  try {
    while (!stop.aborted) {
      let events: Event[];
      if (behind) {
        behind = false; // Before the read, so that falling behind during it is not forgotten.
        const query = { after: String(after), limit: limits.pageSize };
        ({ events } = await listEvents(database, audience, query));
        behind ||= events.length === limits.pageSize;
      } else if (stirred) {
        stirred = false;
        events = heard.splice(0).filter(({ id }) => id > after);
      } else {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      after = events.at(-1)?.id ?? after;
      yield events;
    }
  } finally {
    unsubscribe();
    clearInterval(heartbeat);
  }
}
