import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { batched } from "../database/batched.js";
import type { Event as EventRow } from "../database/generated/client.js";
import type { Database } from "../database/open.js";
import { every } from "../every.js";
import { readEvent, type StoredEvent } from "./stored.js";

/**
 * A replica trusts what it holds in memory for this long after the start of its last successful
 * read of the event log, and a change is acknowledged only this long after its commit. So by
 * then every replica has either seen the change or stopped answering from memory.
 */
const LEASE_MS = 120;
/** For timers that fire early, and clocks that run at slightly different rates. */
const MARGIN_MS = 5;
const POLL_MS = 25;
const EMBEDDED_POLL_MS = 1000;
const PAGE = 1000;

export interface Listener {
  event: (event: StoredEvent) => void;
  /** Events may have been missed or erased: forget whatever was learnt from them. */
  reset: () => void;
}

/** This replica's follower of the event log: how anything here learns that something changed. */
export interface Feed {
  /** Whether memory is known to hold every acknowledged change. */
  trusted: () => boolean;
  /** Resolves once listeners have heard all that was committed before this call. */
  catchUp: () => Promise<void>;
  /** Resolves once all that was committed before this call holds on every replica. */
  settle: () => Promise<void>;
  /** The id of the last event that listeners have heard. */
  position: () => number;
  /** Listeners are called in the order that they subscribed. Returns the way to unsubscribe. */
  subscribe: (listener: Listener) => () => void;
  close: () => Promise<void>;
}

type Row = { last_event: string } & (EventRow | { id: null });

export async function startFeed(database: Database, log: Logger): Promise<Feed> {
  // With no other replica there is nobody to wait for, and nothing changes unannounced.
  const lease = database.embedded ? Infinity : LEASE_MS;
  const listeners = new Set<Listener>();
  let position: number | undefined;
  let trustedUntil = { monotonic: 0, wall: 0 };

  /** Returns whether it reached the end of the log. */
  async function readPage(): Promise<boolean> {
    const { rows } = await database.followerPool.query<Row>(
      `SELECT last_event, page.* FROM instance
       LEFT JOIN (SELECT * FROM events WHERE id > $1 ORDER BY id LIMIT ${PAGE}) page ON true
       ORDER BY page.id`,
      [position ?? null],
    );
    const head = Number(rows[0]?.last_event);
    for (const row of rows) {
      if (row.id === null) break;
      const event = readEvent(row);
      // Ids have no gaps, except where a workspace was erased or old events were removed.
      if (event.id - 1 !== position) reset();
      position = event.id;
      for (const listener of listeners) listener.event(event);
    }
    if (rows.length === PAGE) return position === head;
    if (position !== head) {
      position = head;
      reset();
    }
    return true;
  }

  function reset(): void {
    for (const listener of listeners) listener.reset();
  }

  async function read(): Promise<void> {
    const until = { monotonic: performance.now() + lease, wall: Date.now() + lease };
    try {
      while (!(await readPage()));
      trustedUntil = until;
    } catch (error) {
      // The database that comes back may be a restored one, so nothing learnt is kept.
      trustedUntil = { monotonic: 0, wall: 0 };
      position = undefined;
      throw error;
    }
  }

  const catchUp = batched<void, void>(() => read().then(() => []), { maxItems: Infinity });
  await catchUp();
  const pause = database.embedded ? EMBEDDED_POLL_MS : POLL_MS;

  return {
    // The monotonic clock stands still while a machine sleeps, and the wall clock can be set back.
    trusted: () => performance.now() < trustedUntil.monotonic && Date.now() < trustedUntil.wall,
    catchUp,
    async settle() {
      // A failed read leaves this replica untrusted, which is as safe as being current.
      if (database.embedded) await catchUp().catch(() => (trustedUntil.monotonic = 0));
      else await sleep(LEASE_MS + MARGIN_MS);
    },
    position: () => position ?? 0,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close: every(pause, "reading the event log", log, catchUp),
  };
}
