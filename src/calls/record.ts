import { limits } from "../contract/limits.js";
import { Problem } from "../contract/problem.js";
import { batched } from "../database/batched.js";
import type { Change, EventLog } from "../events/change.js";
import { callEvent, type PublicUrl } from "./call-events.js";
import type { CallRow } from "./row.js";

/** A new call. The database's clock gives it its times. */
export type Draft = Pick<
  CallRow,
  | ("id" | "workspace" | "thread_id" | "tool_call_id" | "tool" | "user" | "input" | "input_hash")
  | ("summary" | "kind" | "effect" | "status" | "reason" | "key" | "fault" | "ask_reason")
  | ("card" | "attempt_id")
> & { expires_in_ms: number | null };

export interface Recording {
  draft: Draft;
  actor: string;
  /** Asked just before the write: a submit whose client has gone releases nothing. */
  gone: () => boolean;
}

/** Resolves once the call is on disk: with undefined if its name was taken or its client gone. */
export type RecordCall = (recording: Recording) => Promise<CallRow | undefined>;

type Inserted = { id: string; at: number };

// Sorted, so that two batches that hold the same calls cannot deadlock.
const INSERT = `
  INSERT INTO calls (id, workspace, thread_id, tool_call_id, tool, "user", input, input_hash,
    summary, kind, effect, status, reason, key, fault, ask_reason, card, attempt_id,
    created_at, expires_at, released_at)
  SELECT id, workspace, thread_id, tool_call_id, tool, "user", input, input_hash,
    summary, kind, effect, status, reason, key, fault, ask_reason, card, attempt_id,
    at, at + expires_in_ms * interval '1 ms', CASE status WHEN 'released' THEN at END
  FROM date_trunc('milliseconds', statement_timestamp()) AS at, json_to_recordset($1) AS draft (
    id uuid, workspace text, thread_id text, tool_call_id text, tool text, "user" text, input text,
    input_hash text, summary text, kind text, effect text, status text, reason text, key text,
    fault text, ask_reason text, card text, attempt_id text, expires_in_ms float8)
  ORDER BY workspace COLLATE "C", thread_id COLLATE "C", tool_call_id COLLATE "C"
  ON CONFLICT (workspace, thread_id, tool_call_id) DO NOTHING
  RETURNING id, date_part('epoch', created_at) AS at`;

/** A PostgreSQL server writes one batch while the next is being decided. */
const OVERLAPPED = { concurrency: 2, enough: 24 };

const LARGE_BYTES = 16 * 1024;
const weigh = ({ draft }: Recording) => draft.input.length + (draft.summary?.length ?? 0);

export function createRecorder(log: EventLog, publicUrl: PublicUrl): RecordCall {
  // Named, it is planned once. A server may be behind a pooler, which loses named statements.
  const statement = { text: INSERT, name: log.database.embedded ? "record" : undefined };

  // A call that the rules settle makes no event, so it needs no transaction and no lock.
  async function insert(recordings: Recording[]) {
    const drafts = recordings.filter(({ gone }) => !gone()).map(({ draft }) => draft);
    const { rows } = await log.database.pool.query<Inserted>({
      ...statement,
      values: [JSON.stringify(drafts)],
    });
    return rowsOf(recordings, rows);
  }
  const recordSmall = batched(insert, { weigh, ...(!log.database.embedded && OVERLAPPED) });

  // Large inputs have a queue of their own, so that no small one waits behind megabytes.
  const recordLarge = batched(
    async (recordings: Recording[]) => {
      const start = performance.now();
      const calls = await insert(recordings);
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
  const admitted = new Set<Draft>();
  for (const { draft } of recordings) {
    const count = pending.get(draft.workspace) ?? 0;
    if (count >= limits.pendingCalls) continue;
    pending.set(draft.workspace, count + 1);
    admitted.add(draft);
  }

  const inserted = await tx.$queryRawUnsafe<Inserted[]>(INSERT, JSON.stringify([...admitted]));
  const calls = rowsOf(recordings, inserted);
  return recordings.map(({ draft, actor }, index) => {
    const call = calls[index];
    if (call) emit(callEvent(publicUrl, call, actor));
    return admitted.has(draft) ? call : ("full" as const);
  });
}

function rowsOf(recordings: Recording[], inserted: Inserted[]): (CallRow | undefined)[] {
  const ids = new Set(inserted.map(({ id }) => id));
  const at = Math.round((inserted[0]?.at ?? 0) * 1000);
  const created_at = new Date(at);
  return recordings.map(({ draft }) => {
    if (!ids.has(draft.id)) return undefined;
    return Object.assign(draft, {
      resolution: null,
      resolved_by: null,
      cancelled_by: null,
      reported_by: null,
      error: null,
      created_at,
      expires_at: draft.expires_in_ms === null ? null : new Date(at + draft.expires_in_ms),
      resolved_at: null,
      released_at: draft.status === "released" ? created_at : null,
    });
  });
}
