import { batched } from "../database/batched.js";
import type { Feed } from "../events/feed.js";
import { every } from "../every.js";
import { abandonBacklogs, removeAbandoned } from "./abandon.js";
import { findDueWebhooks } from "./deliveries.js";
import type { Sender, SenderParts } from "./sender.js";

/** Finds the retries that have come due, and the work of a replica that died. */
const POLL_MS = 500;
/** Lets the request behind an event finish first, and a burst of events share one look. */
const AFTER_EVENT_MS = 25;
const SWEEP_MS = 600_000;

type Parts = SenderParts & { feed: Feed; settings: { retentionDays: number | undefined } };

/**
 * Watches for deliveries that are due, whichever replica made their webhook. The sender and its job
 * queue are loaded only once there is one. Returns the function that stops it.
 */
export function startDelivering(parts: Parts): () => Promise<void> {
  const { database, feed, log, settings } = parts;
  let sender: Sender | undefined;
  let stopped = false;
  let timer: NodeJS.Timeout | undefined;

  const dispatch = batched<void, void>(
    async () => {
      const due = stopped ? [] : await findDueWebhooks(database);
      if (due.length === 0) return [];
      sender ??= await (await import("./sender.js")).startSender(parts, hasten);
      await sender.send(due);
      return [];
    },
    { maxItems: Infinity },
  );

  function hasten(): void {
    dispatch().catch(() => {}); // The next poll reports failures.
  }

  function onEvent(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      hasten();
    }, AFTER_EVENT_MS);
  }

  async function sweep(): Promise<void> {
    await abandonBacklogs(database);
    await removeAbandoned(database, settings.retentionDays);
  }

  const unsubscribe = feed.subscribe({ event: onEvent, reset: onEvent });
  const stops = [
    every(POLL_MS, "delivering webhooks", log, dispatch),
    every(SWEEP_MS, "sweeping old deliveries", log, sweep, 1000),
  ];

  return async () => {
    stopped = true;
    unsubscribe();
    // The last dispatch does nothing but wait for one that is under way.
    await Promise.allSettled([dispatch(), ...stops.map((stop) => stop())]);
    await sender?.close();
  };
}
