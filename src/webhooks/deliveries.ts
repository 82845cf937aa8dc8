import { type Delivery, Prisma } from "../database/generated/client.js";
import type { Database } from "../database/open.js";
import { retryPauseMs } from "./backoff.js";
import type { Failure } from "./post.js";

/** The most requests that one receiver has open at a time. */
export const BATCH_SIZE = 20;

/** Of a webhook that may be sent something now. */
const LISTENING = "NOT disabled AND (paused_until IS NULL OR paused_until <= now())";

export type DueDelivery = Delivery & { url: string; secret: string; failing_for_ms: number };

export interface Attempt {
  delivery: DueDelivery;
  /** Null if the receiver accepted it. */
  failure: Failure | null;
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
    SELECT id FROM firsts JOIN webhooks ON id = webhook_id
    WHERE due_at <= now() AND ${LISTENING}`);
  return rows.map(({ id }) => id);
}

/** A webhook's next batch: the deliveries that have been due the longest. */
export const findBatch = ({ prisma }: Database, webhookId: string): Promise<DueDelivery[]> =>
  prisma.$queryRaw`
    SELECT deliveries.*, url, secret,
      coalesce(date_part('epoch', now() - first_attempt_at), 0) * 1000 AS failing_for_ms
    FROM deliveries JOIN webhooks ON webhooks.id = webhook_id
    WHERE webhook_id = ${webhookId}::uuid AND due_at <= now() AND ${Prisma.raw(LISTENING)}
    ORDER BY due_at, event_id LIMIT ${BATCH_SIZE}`;

/** Removes what was accepted, and puts off or abandons the rest. */
export async function recordBatch({ prisma }: Database, webhookId: string, attempts: Attempt[]) {
  const results = attempts.map(({ delivery, failure }) => {
    const pauseMs = retryPauseMs(delivery.attempts + 1, delivery.failing_for_ms, Math.random());
    return {
      event_id: Number(delivery.event_id),
      error: failure?.error,
      pause_ms: pauseMs && Math.max(pauseMs, failure?.pauseMs ?? 0),
    };
  });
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

export async function pauseWebhook({ prisma }: Database, id: string, pauseMs: number) {
  await prisma.$executeRaw`
    UPDATE webhooks SET paused_until = now() + ${pauseMs}::float8 * interval '1 ms'
    WHERE id = ${id}::uuid`;
}
