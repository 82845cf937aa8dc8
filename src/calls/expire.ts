import { SYSTEM } from "../access/principal.js";
import { batched } from "../database/batched.js";
import type { Change, EventLog } from "../events/change.js";
import { callEvent, type PublicUrl } from "./call-events.js";
import type { CallRow } from "./row.js";

export const EXPIRY_SWEEP_MS = 250;
const CHUNK = 1000;

/**
 * Marks every overdue call as expired. A timer runs it, so that waiters and webhooks hear, and so
 * does any reader that meets an overdue call: it is expired from that instant, not from the sweep.
 */
export function createExpirer(log: EventLog, publicUrl: PublicUrl): () => Promise<void> {
  async function anyOverdue(): Promise<boolean> {
    const { rowCount } = await log.database.pool.query(`
      SELECT FROM calls WHERE status IN ('pending', 'approved') AND expires_at <= now()
      ORDER BY expires_at LIMIT 1`);
    return rowCount === 1;
  }

  return batched<void, void>(
    async () => {
      let more = await anyOverdue();
      while (more) more = (await log.change((change) => expireChunk(change, publicUrl))) === CHUNK;
      return [];
    },
    { maxItems: Infinity },
  );
}

async function expireChunk({ tx, now, emit }: Change, publicUrl: PublicUrl): Promise<number> {
  const expired = await tx.$queryRaw<(CallRow & { was: string })[]>`
    UPDATE calls SET status = 'expired', reason = 'expired', key = NULL,
      resolved_at = coalesce(resolved_at, expires_at)
    FROM (
      SELECT id, status AS was FROM calls
      WHERE status IN ('pending', 'approved') AND expires_at <= ${now.toISOString()}::timestamptz
      ORDER BY expires_at LIMIT ${CHUNK}
    ) overdue
    WHERE calls.id = overdue.id
    RETURNING calls.id, workspace, thread_id, tool_call_id, tool, "user", status, was`;
  for (const call of expired) {
    if (call.was === "pending") emit(callEvent(publicUrl, call, SYSTEM));
  }
  return expired.length;
}
