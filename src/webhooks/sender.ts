import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Database } from "../database/open.js";
import type { Queue } from "../database/queue.js";
import { disableWebhook } from "./abandon.js";
import {
  type Attempt,
  BATCH_SIZE,
  findBatch,
  pauseWebhook,
  recordBatch,
  recordHealth,
} from "./deliveries.js";
import { signedMessage } from "./message.js";
import { createPoster, TIMEOUT_SECONDS } from "./post.js";

const QUEUE = "webhooks";
/** How many receivers one replica posts to at a time. */
const MOST_ROUNDS = 200;
/** A round starts batches for this long, and then gives other webhooks their turn. */
const BATCHES_MS = 2000;
/** After this long, the round of a replica that died goes to another. */
const ROUND_SECONDS = TIMEOUT_SECONDS + 5;
const GRACE_MS = 2000;

export interface SenderParts {
  database: Database;
  queue: Queue;
  log: Logger;
  settings: { webhookAllowPrivate: boolean };
}

export interface Sender {
  /** Queues a round for each of these webhooks, and starts what no other replica has taken. */
  send: (webhookIds: string[]) => Promise<void>;
  close: () => Promise<void>;
}

/**
 * Sends deliveries in rounds. A round is a job, and its id is its webhook's. So across all replicas
 * a receiver has one place in the queue, however slow it is and however long its backlog.
 */
export async function startSender(parts: SenderParts, onRoundSent: () => void): Promise<Sender> {
  const { database, queue, log, settings } = parts;
  const boss = await queue.get();
  // A job that ran out of retries would keep its id, and so block its webhook.
  const options = { name: QUEUE, expireInSeconds: ROUND_SECONDS, retryLimit: 2 ** 31 - 1 };
  await boss.createQueue(QUEUE, options);
  if (database.embedded) {
    // With no other replica, any job is left from a crash, and need not be waited for.
    const ids = (await database.prisma.webhook.findMany({ select: { id: true } })).map((w) => w.id);
    if (ids.length > 0) await boss.deleteJob(QUEUE, ids);
  }

  const poster = createPoster(settings.webhookAllowPrivate);
  const rounds = new Set<Promise<void>>();
  let nextExpiry = 0;
  let closing = false;
  let cutOff = false;

  async function sendBatch(webhook: string): Promise<Attempt[]> {
    const attempts: Attempt[] = [];
    const deliveries = await findBatch(database, webhook);
    await Promise.all(
      deliveries.map(async (delivery) => {
        const message = signedMessage(delivery.secret, delivery);
        const failure = await poster.post(new URL(delivery.url), message);
        // What a shutdown cuts off is no failure of the receiver's, and stays due.
        if (!cutOff) attempts.push({ delivery, failure });
      }),
    );
    if (attempts.length > 0) await recordBatch(database, webhook, attempts);
    const pauseMs = Math.max(0, ...attempts.map(({ failure }) => failure?.pauseMs ?? 0));
    if (attempts.some(({ failure }) => failure?.gone)) await disableWebhook(database, webhook);
    else if (pauseMs > 0) await pauseWebhook(database, webhook, pauseMs);
    return attempts;
  }

  async function sendRound(webhook: string): Promise<void> {
    const until = performance.now() + BATCHES_MS;
    const errors: (string | null)[] = [];
    for (let more = true; more && !closing && performance.now() < until;) {
      const attempts = await sendBatch(webhook);
      errors.push(...attempts.map(({ failure }) => failure?.error ?? null));
      more = attempts.length === BATCH_SIZE;
    }
    const latest = errors.at(-1);
    if (latest !== undefined) await recordHealth(database, webhook, latest);
    await boss.deleteJob(QUEUE, webhook);

    const failures = errors.filter((error) => error !== null);
    if (failures.length > 0) {
      log.warn({ webhook, count: failures.length, cause: failures[0] }, "deliveries failed");
    }
    onRoundSent();
  }

  async function send(webhookIds: string[]): Promise<void> {
    if (performance.now() >= nextExpiry) {
      await boss.expire(); // pg-boss would only look every two minutes.
      nextExpiry = performance.now() + 1000;
    }
    await boss.insert(webhookIds.map((id) => ({ id, name: QUEUE })));
    if (rounds.size === MOST_ROUNDS) return;
    // Not `boss.work`, which waits for the slowest job of a batch before it takes another.
    for (const { id } of await boss.fetch(QUEUE, { batchSize: MOST_ROUNDS - rounds.size })) {
      const round: Promise<void> = sendRound(id)
        .catch((err: unknown) => log.warn({ err, webhook: id }, "a round will be sent again"))
        .finally(() => rounds.delete(round));
      rounds.add(round);
    }
  }

  async function close(): Promise<void> {
    closing = true;
    await Promise.race([Promise.all(rounds), sleep(GRACE_MS, undefined, { ref: false })]);
    cutOff = true;
    poster.close();
    await Promise.all(rounds);
  }

  return { send, close };
}
