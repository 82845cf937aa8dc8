import { setTimeout as sleep } from "node:timers/promises";
import type { EventType } from "../contract/events.js";
import { batched } from "../database/batched.js";
import type { Database, Transaction } from "../database/open.js";
import type { Feed } from "./feed.js";

export interface NewEvent {
  workspace: string;
  type: EventType;
  actor: string;
  data: object;
  /** For a call's event, the user that the call was made for. */
  user?: string | null;
}

/** A transaction that holds the event log's lock: no other change runs, on any replica. */
export interface Change {
  tx: Transaction;
  /** By the database's clock. */
  now: Date;
  emit: (event: NewEvent) => void;
  /** Leaves a gap in the log, which makes every replica forget what it holds in memory. */
  resetReplicas: () => void;
}

type Work<T> = (change: Change) => Promise<T>;

export interface EventLog {
  database: Database;
  feed: Feed;
  /** Runs `work`, and commits it together with its events. */
  change: <T>(work: Work<T>) => Promise<T>;
  /** As `change`, for what replicas hold in memory: it returns once all of them obey it. */
  changeEverywhere: <T>(work: Work<T>) => Promise<T>;
  /**
   * For heavy work to call between its pieces. A change is several round trips in a row, and would
   * wait for a piece at each. So this rests while changes are queued, for twice the time spent at most.
   */
  giveWay: (spentMs: number) => Promise<void>;
}

/** Less than this holds no change up for long, and a timer could not rest so briefly. */
const HEAVY_MS = 3;

export function createEventLog(database: Database, feed: Feed): EventLog {
  // Changes would only wait for each other's lock, so they wait here without a connection.
  const enqueue = batched<Work<unknown>, unknown>(
    (works) => Promise.all(works.map((work) => commit(database, feed, work))),
    { maxItems: 1 },
  );
  let queued = 0;
  function change<T>(work: Work<T>): Promise<T> {
    queued += 1;
    return enqueue(work).finally(() => (queued -= 1)) as Promise<T>;
  }
  return {
    database,
    feed,
    change,
    // Also when it fails or changes nothing: it may be the retry of one that has just committed.
    changeEverywhere: (work) => change(work).finally(() => feed.settle()),
    async giveWay(spentMs) {
      if (spentMs < HEAVY_MS) return;
      const end = performance.now() + 2 * spentMs;
      while (queued > 0 && performance.now() < end) await sleep(1);
    },
  };
}

async function commit<T>(database: Database, feed: Feed, work: Work<T>): Promise<T> {
  let emitted = false;
  const result = await database.prisma.$transaction(async (tx) => {
    const { head, now } = await lockLog(tx, database.embedded);
    const events: object[] = [];
    let id = head;
    const value = await work({
      tx,
      now,
      emit: (event) => events.push({ ...event, id: ++id, data: JSON.stringify(event.data) }),
      resetReplicas: () => (id += 1),
    });
    emitted = id > head;
    if (emitted) {
      await tx.$executeRaw`
        WITH counter AS (UPDATE instance SET last_event = ${id})
        INSERT INTO events (id, workspace, type, at, actor, "user", data)
        SELECT id, workspace, type, ${now.toISOString()}::timestamptz, actor, "user", data
        FROM json_populate_recordset(NULL::events, ${JSON.stringify(events)}::json)`;
    }
    return value;
  });
  if (emitted) feed.catchUp().catch(() => {}); // Only hastens the next poll, which reports failures.
  return result;
}

/**
 * Events are numbered from one locked row. A sequence would commit out of order, and a follower
 * would skip one. The timeout frees the lock if this replica is paused while it holds it.
 */
async function lockLog(tx: Transaction, embedded: boolean): Promise<{ head: number; now: Date }> {
  const [{ last_event, now }] = await tx.$queryRaw<[{ last_event: bigint; now: number }]>`
    UPDATE instance SET id = id
    RETURNING last_event, floor(extract(epoch FROM clock_timestamp()) * 1000)::float8 AS now,
      set_config('idle_in_transaction_session_timeout', ${embedded ? "0" : "5s"}, true)`;
  return { head: Number(last_event), now: new Date(now) };
}
