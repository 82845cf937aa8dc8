import { EventEmitter, once } from "node:events";
import { type Assent, AssentError, type Call } from "../client/index.js";
import { withRetries } from "../client/retry.js";

export interface PendingCard {
  call: Call;
  /** Aborts when the call stops being pending, with its new status as the reason. */
  settled: AbortSignal;
}

interface Watch {
  signal: AbortSignal;
  /** No card is waiting. */
  onIdle: () => void;
  /** The connection was lost, or is back. */
  onConnection: (connected: boolean) => void;
}

/** Each card once, oldest first: those that wait now, and then new ones as they come. */
export async function* pendingCards(assent: Assent, { signal, onIdle, onConnection }: Watch) {
  const changes = new EventEmitter();
  const queue = new Map<string, AbortController>();
  const enqueue = (id: string) => queue.set(id, queue.get(id) ?? new AbortController());

  async function follow() {
    let lost = false;
    const setLost = (now: boolean) => {
      if (lost !== now) onConnection(!now);
      lost = now;
      changes.emit(now ? "drop" : "open");
    };
    const options = { signal, onOpen: () => setLost(false), onDrop: () => setLost(true) };
    for await (const { type, data } of assent.events.stream(options)) {
      if (type === "call.pending") enqueue(String(data.id));
      if (type === "call.resolved") queue.get(String(data.id))?.abort(data.status);
      changes.emit("event");
    }
  }

  // Listing only once the stream is open leaves no gap for a card to fall into.
  const following = follow();
  const next = (change: string) => Promise.race([once(changes, change, { signal }), following]);
  await next("open");
  const waiting: string[] = [];
  for await (const { id } of assent.calls.all({ status: "pending" }, { signal })) waiting.push(id);
  waiting.reverse().forEach(enqueue);

  while (!signal.aborted) {
    for (const [id, { signal: settled }] of queue) {
      const call = settled.aborted ? undefined : await current(assent, id, signal);
      if (call?.status === "pending") yield { call, settled } satisfies PendingCard;
      queue.delete(id);
    }
    onIdle();
    while (queue.size === 0 && !signal.aborted) await next("event");
  }
}

async function current(assent: Assent, id: string, signal: AbortSignal) {
  try {
    return await withRetries(() => assent.calls.get(id, { signal }), { retries: Infinity, signal });
  } catch (error) {
    if (error instanceof AssentError && error.code === "not_found") return undefined;
    throw error;
  }
}
