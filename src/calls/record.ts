import { limits } from "../contract/limits.js";
import { Problem } from "../contract/problem.js";
import { batched } from "../database/batched.js";
import type { Query } from "../database/pipeline.js";
import type { Change, EventLog } from "../events/change.js";
import { callEvent, type PublicUrl } from "./call-events.js";
import { type Draft, INSERT, type Inserted, insertValues, storedRows } from "./insert.js";
import type { CallRow } from "./row.js";

export interface Recording {
  draft: Draft;
  actor: string;
  /** Asked just before the write: a submit whose client has gone releases nothing. */
  gone: () => boolean;
}

/** Resolves once the call is on disk: with undefined if its name was taken or its client gone. */
export type RecordCall = (recording: Recording) => Promise<CallRow | undefined>;

/** A PostgreSQL server writes one batch while the next is being decided. */
const OVERLAPPED = { concurrency: 2, enough: 24 };

const LARGE_BYTES = 16 * 1024;
const weigh = ({ draft }: Recording) => draft.input.length + (draft.summary?.length ?? 0);

export function createRecorder(log: EventLog, publicUrl: PublicUrl): RecordCall {
  const { pool, pipeline, embedded } = log.database;

  // A call that the rules settle makes no event, so it needs no transaction and no lock.
  async function insert(recordings: Recording[], query: Query) {
    const drafts = recordings.map(({ draft, gone }) => (gone() ? undefined : draft));
    const { rows } = await query<Inserted>(INSERT, insertValues(drafts));
    return storedRows(drafts, rows);
  }
  const recordSmall = batched((recordings: Recording[]) => insert(recordings, pipeline), {
    weigh,
    ...(!embedded && OVERLAPPED),
  });

  // Large inputs have a queue of their own, so that no small one waits behind megabytes.
  const recordLarge = batched(
    async (recordings: Recording[]) => {
      const start = performance.now();
      const calls = await insert(recordings, pool.query.bind(pool));
      await log.giveWay(performance.now() - start);
      return calls;
    },
    { weigh },
  );

  const recordPending = batched(
    (recordings: Recording[]) => log.change((change) => openCards(change, publicUrl, recordings)),
    { weigh },
  );

  return (recording) => {
    if (recording.draft.status !== "pending") {
      return weigh(recording) > LARGE_BYTES ? recordLarge(recording) : recordSmall(recording);
    }
    return recordPending(recording).then((call) => {
      if (call !== "full") return call;
      throw new Problem(
        "too_many_pending",
        `The workspace has ${limits.pendingCalls} pending calls. Resolve or cancel some first.`,
      );
    });
  };
}

async function openCards({ tx, now, emit }: Change, publicUrl: PublicUrl, recordings: Recording[]) {
  const counts = await tx.$queryRaw<{ workspace: string; pending: number }[]>`
    SELECT workspace, count(*)::int AS pending FROM calls
    WHERE workspace = ANY(${recordings.map(({ draft }) => draft.workspace)}) AND status = 'pending'
      AND (expires_at IS NULL OR expires_at > ${now.toISOString()}::timestamptz)
    GROUP BY workspace`;
  const pending = new Map(counts.map((count) => [count.workspace, count.pending]));
  const drafts = recordings.map(({ draft }) => {
    const count = pending.get(draft.workspace) ?? 0;
    if (count >= limits.pendingCalls) return undefined;
    pending.set(draft.workspace, count + 1);
    return draft;
  });

  const calls = storedRows(drafts, await tx.$queryRawUnsafe(INSERT, ...insertValues(drafts)));
  return recordings.map(({ actor }, index) => {
    const call = calls[index];
    if (call) emit(callEvent(publicUrl, call, actor));
    return drafts[index] ? call : ("full" as const);
  });
}
