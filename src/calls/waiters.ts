import { EVERY_WORKSPACE } from "../contract/names.js";
import type { Feed } from "../events/feed.js";
import { type CallName, nameOf } from "./row.js";

/** Why a held submit woke. After `rules` the call itself is known to be as it was. */
export type News = "rules" | "call";

export interface Waiter {
  /** Resolves at once if there has been news since the last time; else on news, or after `ms`. */
  next: (ms: number) => Promise<News>;
  wake: (news: News) => void;
  close: () => void;
}

export interface Waiters {
  /** Call this before reading the call, so that no change can fall between the two. */
  open: (name: CallName) => Waiter;
  count: () => number;
}

/** Wakes held submits when the event log has something that bears on them. */
export function createWaiters(feed: Feed, shutdown: AbortSignal): Waiters {
  const byCall = new Map<string, Set<Waiter>>();
  const byWorkspace = new Map<string, Set<Waiter>>();

  function wake(news: News, waiters: Iterable<Waiter> = []): void {
    for (const waiter of waiters) waiter.wake(news);
  }
  function wakeAll(news: News): void {
    for (const waiters of byWorkspace.values()) wake(news, waiters);
  }

  feed.subscribe({
    event({ type, workspace, data }) {
      if (type === "call.pending" || type === "key.created") return;
      if (type === "call.resolved") {
        wake("call", byCall.get(nameOf({ ...(data as CallName), workspace })));
      } else if (workspace === EVERY_WORKSPACE) wakeAll("rules");
      else wake("rules", byWorkspace.get(workspace));
    },
    reset: () => wakeAll("call"),
  });
  shutdown.addEventListener("abort", () => wakeAll("call"));

  return {
    open(name) {
      const waiter = createWaiter(() => {
        leaveCall();
        leaveWorkspace();
      });
      const leaveCall = join(byCall, nameOf(name), waiter);
      const leaveWorkspace = join(byWorkspace, name.workspace, waiter);
      return waiter;
    },
    count: () => [...byWorkspace.values()].reduce((sum, { size }) => sum + size, 0),
  };
}

function createWaiter(close: () => void): Waiter {
  let unread: News | undefined;
  let notify: (() => void) | undefined;
  return {
    async next(ms) {
      if (!unread) {
        await new Promise<void>((resolve) => {
          const timer = setTimeout(resolve, ms);
          notify = () => {
            clearTimeout(timer);
            resolve();
          };
        });
      }
      const news = unread ?? "call";
      unread = undefined;
      return news;
    },
    wake(news) {
      if (unread !== "call") unread = news;
      notify?.();
    },
    close,
  };
}

/** Returns the way to leave again. */
function join(groups: Map<string, Set<Waiter>>, key: string, waiter: Waiter): () => void {
  const group = groups.get(key) ?? new Set();
  groups.set(key, group.add(waiter));
  return () => {
    group.delete(waiter);
    if (group.size === 0) groups.delete(key);
  };
}
