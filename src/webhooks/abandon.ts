import type { Database } from "../database/open.js";
import { RETRY_FOR_MS } from "./backoff.js";

/** In a longer backlog a delivery may wait without end for its attempts, so it goes by its age. */
const LONG_BACKLOG = 1000;
const KEEP_ABANDONED_DAYS = 7;

const GONE = "The receiver answered 410, so the webhook is disabled.";
const BEHIND = "The receiver is more than a day behind.";

export async function disableWebhook(database: Database, id: string): Promise<void> {
  await database.prisma.webhook.updateMany({ where: { id }, data: { disabled: true } });
  await abandon(database, id, GONE);
}

/** Keeps each webhook's backlog to a day's events, however slow its receiver is. */
export async function abandonBacklogs(database: Database): Promise<void> {
  const { rows } = await database.pool.query<{ id: string; disabled: boolean }>(`
    SELECT id, disabled FROM webhooks JOIN deliveries ON webhook_id = id WHERE due_at IS NOT NULL
    GROUP BY id HAVING disabled OR count(*) > ${LONG_BACKLOG}`);
  for (const { id, disabled } of rows) {
    // An event can commit just as its webhook is being disabled.
    if (disabled) await abandon(database, id, GONE);
    else await abandon(database, id, BEHIND, new Date(Date.now() - RETRY_FOR_MS));
  }
}

/** Gives up what a webhook has yet to send: all of it, or the events before an instant. */
async function abandon({ pool }: Database, id: string, cause: string, before?: Date) {
  // As in `recordBatch`, a locked row is not waited for.
  await pool.query(
    `UPDATE deliveries SET due_at = NULL, error = $2, last_attempt_at = coalesce(last_attempt_at, at)
     WHERE webhook_id = $1 AND event_id = ANY(ARRAY(
       SELECT event_id FROM deliveries WHERE webhook_id = $1 AND due_at IS NOT NULL AND at < $3
       FOR UPDATE SKIP LOCKED))`,
    [id, cause, before ?? "infinity"],
  );
}

export async function removeAbandoned({ prisma }: Database, retentionDays = Infinity) {
  const cutoff = new Date(Date.now() - Math.min(KEEP_ABANDONED_DAYS, retentionDays) * 86_400_000);
  await prisma.delivery.deleteMany({ where: { due_at: null, last_attempt_at: { lt: cutoff } } });
}
