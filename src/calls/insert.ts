// The two ends of the database procedure `insert_calls`. A batch may have gaps, which stay empty.
import type { CallRow } from "./row.js";

/** A new call. The database's clock gives it its times. */
export type Draft = Pick<
  CallRow,
  | ("id" | "workspace" | "thread_id" | "tool_call_id" | "tool" | "user" | "input" | "input_hash")
  | ("summary" | "kind" | "effect" | "status" | "reason" | "key" | "fault" | "ask_reason")
  | ("card" | "attempt_id")
> & { expires_in_ms: number | null };

type Batch = (Draft | undefined)[];

export const INSERT = "CALL insert_calls($1, $2, NULL, NULL)";

export interface Inserted {
  /** In seconds since the epoch. */
  at: number;
  /** Null if every call went in. */
  only_ids: string[] | null;
}

/** A line for each call. Sorted, so that two batches that hold the same calls cannot deadlock. */
export function insertValues(batch: Batch): [string, number] {
  const lines = batch.filter((draft) => draft !== undefined).map(lineOf);
  return [lines.toSorted().join("\n"), lines.length];
}

/**
 * Fields between tabs, and nothing for null: both ends read this in far less time than JSON. No
 * field needs escaping, since ids have no control character and free text is stored as JSON.
 */
function lineOf(draft: Draft): string {
  const { workspace, thread_id, tool_call_id, id, tool, user, attempt_id } = draft;
  const ids = [workspace, thread_id, tool_call_id, id, tool, user, attempt_id];
  if (ids.some(hasSeparator)) throw new Error("An id of a call has a control character.");
  return [
    ...ids,
    draft.kind,
    draft.effect,
    draft.status,
    draft.reason,
    draft.key,
    draft.ask_reason,
    draft.input_hash,
    draft.card,
    draft.fault,
    draft.summary,
    draft.expires_in_ms,
    draft.input,
  ].join("\t");
}

const hasSeparator = (id: string | null) => id !== null && /[\t\n]/.test(id);

/** The calls as they now stand in the database, with a gap for each whose name was taken. */
export function storedRows(batch: Batch, [inserted]: Inserted[]): (CallRow | undefined)[] {
  if (!inserted) throw new Error("insert_calls gave no answer.");
  const only = inserted.only_ids && new Set(inserted.only_ids);
  const at = new Date(Math.round(inserted.at * 1000));
  return batch.map((draft) =>
    draft && (!only || only.has(draft.id)) ? rowOf(draft, at) : undefined,
  );
}

const rowOf = (draft: Draft, at: Date): CallRow =>
  Object.assign(draft, {
    resolution: null,
    resolved_by: null,
    cancelled_by: null,
    reported_by: null,
    error: null,
    created_at: at,
    expires_at: draft.expires_in_ms === null ? null : new Date(at.getTime() + draft.expires_in_ms),
    resolved_at: null,
    released_at: draft.status === "released" ? at : null,
  });
