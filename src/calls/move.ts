import { batched } from "../database/batched.js";
import type { Change, EventLog } from "../events/change.js";
import { callEvent, type PublicUrl } from "./call-events.js";
import type { CallRow } from "./row.js";

/** What a submit does to a call that is in the ledger: it releases it or denies it. */
export interface Move {
  /** The call as the submit last read it. */
  call: CallRow;
  to: Pick<CallRow, "status" | "reason" | "key" | "fault" | "attempt_id">;
  actor: string;
  /** Asked just before the write: a submit whose client has gone releases nothing. */
  gone: () => boolean;
}

/** Resolves with the moved call, or with undefined if it has changed or expired since it was read. */
export type MoveCall = (move: Move) => Promise<CallRow | undefined>;

export const createMover = (log: EventLog, publicUrl: PublicUrl): MoveCall =>
  batched((moves: Move[]) => log.change((change) => moveAll(change, publicUrl, moves)));

async function moveAll({ tx, now, emit }: Change, publicUrl: PublicUrl, moves: Move[]) {
  const wanted = moves.flatMap(({ call, to, gone }, ticket) =>
    gone() ? [] : [{ ticket, id: call.id, was: call.status, ...to }],
  );
  // What the submit saw is in the WHERE, so of any racing submits only one finds the row. Of those
  // in this batch, PostgreSQL applies one to each row, and its ticket says which.
  const won = await tx.$queryRaw<{ ticket: number }[]>`
    UPDATE calls SET status = move.status, reason = move.reason, key = move.key,
      fault = move.fault, attempt_id = move.attempt_id, resolved_at = coalesce(resolved_at, at),
      released_at = CASE WHEN move.status <> 'denied' THEN at END
    FROM CAST(${now.toISOString()} AS timestamptz) AS at,
      json_to_recordset(${JSON.stringify(wanted)}::json) AS move (
        ticket int, id uuid, was text, status text, reason text, key text, fault text, attempt_id text)
    WHERE calls.id = move.id AND calls.status = move.was AND released_at IS NULL
      AND (move.was = 'answered' OR expires_at IS NULL OR expires_at > at)
    RETURNING ticket`;
  const winners = new Set(won.map(({ ticket }) => ticket));

  return moves.map(({ call, to, actor }, ticket) => {
    if (!winners.has(ticket)) return undefined;
    const released_at = to.status === "denied" ? null : now;
    const moved = { ...call, ...to, resolved_at: call.resolved_at ?? now, released_at };
    if (call.status === "pending") emit(callEvent(publicUrl, moved, actor));
    return moved;
  });
}
