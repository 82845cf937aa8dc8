import { Problem } from "../contract/problem.js";

export interface BatchOptions<Item> {
  /** How many batches may be under way at once. */
  concurrency?: number;
  /** The most items in one batch. */
  maxItems?: number;
  /** With this many queued, a batch starts at once, and runs while the next is being gathered. */
  enough?: number;
  /** An item's size in bytes, where it can be large. */
  weigh?: (item: Item) => number;
}

interface Waiting<Item, Result> {
  item: Item;
  bytes: number;
  since: number;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

const BATCH_BYTES = 2 * 1024 * 1024;
const QUEUE_BYTES = 64 * 1024 * 1024;
const QUEUE_ITEMS = 20_000;
const QUEUE_MS = 5000;

/**
 * Turns work on many items into a function of one. Items that arrive together, or while the
 * database is busy, share a statement and a commit. An item only joins a batch that has not
 * started, so its result is never older than its call. Once the queue is too long or too old,
 * new items are refused with a 503.
 *
 * `run` answers in the order of its items.
 */
export function batched<Item, Result>(
  run: (items: Item[]) => Promise<Result[]>,
  { concurrency = 1, maxItems = 500, enough = Infinity, weigh }: BatchOptions<Item> = {},
): (item: Item) => Promise<Result> {
  const queue: Waiting<Item, Result>[] = [];
  let queuedBytes = 0;
  let running = 0;
  let scheduled = false;

  function take(): Waiting<Item, Result>[] {
    let count = 0;
    let bytes = 0;
    while (count < Math.min(maxItems, queue.length) && bytes < BATCH_BYTES) {
      bytes += queue[count++]?.bytes ?? 0;
    }
    queuedBytes -= bytes;
    return queue.splice(0, count);
  }

  async function runBatch(batch: Waiting<Item, Result>[]): Promise<void> {
    running += 1;
    try {
      const results = await run(batch.map(({ item }) => item));
      batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    running -= 1;
    schedule();
  }

  function schedule(): void {
    if (scheduled || queue.length === 0 || running >= concurrency) return;
    scheduled = true;
    setImmediate(() => {
      scheduled = false;
      while (queue.length > 0 && running < concurrency) void runBatch(take());
    });
  }

  return (item) =>
    new Promise((resolve, reject) => {
      const since = performance.now();
      const waited = since - (queue[0]?.since ?? since);
      if (queue.length >= QUEUE_ITEMS || queuedBytes >= QUEUE_BYTES || waited >= QUEUE_MS) {
        throw new Problem("overloaded", "The database is behind with its work. Try again shortly.");
      }
      const bytes = weigh?.(item) ?? 0;
      queuedBytes += bytes;
      queue.push({ item, bytes, since, resolve, reject });
      if (queue.length >= enough && running < concurrency) void runBatch(take());
      else schedule();
    });
}
