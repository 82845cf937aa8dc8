import type { Delivery } from "../database/generated/client.js";
import type { Database } from "../database/open.js";
import { retryPauseMs } from "./backoff.js";

/** The most requests that one receiver has open at a time. */
export const BATCH_SIZE = 20;
const KEEP_ABANDONED_DAYS = 7;

export type DueDelivery = Delivery & { url: string; secret: string; failing_for_ms: number };

export interface Attempt {
  delivery: DueDelivery;
  /** Null if the receiver accepted it. */
  error: string | null;
}

/** Hops through the index from one webhook's first delivery to the next's, past any backlog. */
export async function findDueWebhooks({ pool }: Database): Promise<string[]> {
  const { rows } = await pool.query<{ id: string }>(`
    WITH RECURSIVE firsts AS (
      (SELECT webhook_id, due_at FROM deliveries ORDER BY webhook_id, due_at LIMIT 1)
      UNION ALL
      SELECT next.* FROM firsts, LATERAL (
        SELECT webhook_id, due_at FROM deliveries WHERE webhook_id > firsts.webhook_id
        ORDER BY webhook_id, due_at LIMIT 1) AS next
    )
    SELECT webhook_id AS id FROM firsts WHERE due_at <= now()`);
  return rows.map(({ id }) => id);
}

/** A webhook's next batch: the deliveries that have been due the longest. */
export const findBatch = ({ prisma }: Database, webhookId: string): Promise<DueDelivery[]> =>
  prisma.$queryRaw`
    SELECT deliveries.*, url, secret,
      coalesce(date_part('epoch', now() - first_attempt_at), 0) * 1000 AS failing_for_ms
    FROM deliveries JOIN webhooks ON webhooks.id = webhook_id
    WHERE webhook_id = ${webhookId}::uuid AND due_at <= now()
    ORDER BY due_at, event_id LIMIT ${BATCH_SIZE}`;

/** Removes what was accepted, and puts off or abandons the rest. */
export async function recordBatch({ prisma }: Database, webhookId: string, attempts: Attempt[]) {
  const results = attempts.map(({ delivery, error }) => ({
    event_id: Number(delivery.event_id),
    error,
    pause_ms: retryPauseMs(delivery.attempts + 1, delivery.failing_for_ms, Math.random()),
  }));
  // A locked row is being erased, and waiting for it could deadlock with the erasure.
  await prisma.$executeRaw`
    WITH tried AS (
      SELECT webhook_id, result.* FROM deliveries
      JOIN json_to_recordset(${JSON.stringify(results)}::json)
        AS result (event_id bigint, error text, pause_ms float8) USING (event_id)
      WHERE webhook_id = ${webhookId}::uuid
        AND event_id = ANY(${results.map(({ event_id }) => event_id)}::bigint[])
      FOR UPDATE OF deliveries SKIP LOCKED
    ), accepted AS (
      DELETE FROM deliveries AS d USING tried
      WHERE (d.webhook_id, d.event_id) = (tried.webhook_id, tried.event_id) AND tried.error IS NULL
    )
    UPDATE deliveries AS d SET attempts = attempts + 1, error = tried.error,
      first_attempt_at = coalesce(first_attempt_at, now()), last_attempt_at = now(),
      due_at = now() + pause_ms * interval '1 ms'
    FROM tried
    WHERE (d.webhook_id, d.event_id) = (tried.webhook_id, tried.event_id) AND tried.error IS NOT NULL`;
}

export async function recordHealth({ prisma }: Database, id: string, last_error: string | null) {
  await prisma.webhook.updateMany({
    where: { id },
    data: { last_error, last_attempt_at: new Date() },
  });
}

export async function removeAbandoned({ prisma }: Database, retentionDays = Infinity) {
  const cutoff = new Date(Date.now() - Math.min(KEEP_ABANDONED_DAYS, retentionDays) * 86_400_000);
  await prisma.delivery.deleteMany({ where: { due_at: null, last_attempt_at: { lt: cutoff } } });
}
