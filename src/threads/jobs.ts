import pLimit from "p-limit";
import type { Logger } from "pino";
import type { Queue } from "../database/queue.js";

export interface Jobs {
  /** Begins to take jobs on this replica, unless it has begun. */
  start(): Promise<unknown>;
  /** Never fails: the row says that its work is due, so the sweep replaces a job that is lost. */
  enqueue(id: string): void;
  /** Resolves once the work that this replica has begun is over. */
  drained(): Promise<unknown>;
}

interface JobKind {
  name: string;
  /** How many this replica works on at once. */
  slots: number;
  work: (id: string) => Promise<void>;
}

/**
 * Hands rows to the replicas through the job queue. A job is done once its work has begun: the
 * queue can only give a job a fixed time, while the row's lease lasts as long as its worker does.
 */
export function createJobs(queue: Queue, log: Logger, { name, slots, work }: JobKind): Jobs {
  const whenFree = pLimit(slots);
  const working = new Set<Promise<void>>();
  const warn = (err: unknown) =>
    log.warn({ err, queue: name }, "a job failed, and will be retried");

  const begin = (id: string) =>
    new Promise<void>((begun) => {
      const done = whenFree(() => {
        begun();
        return work(id).catch(warn);
      }).finally(() => working.delete(done));
      working.add(done);
    });

  async function listen() {
    const boss = await queue.get();
    // `short` keeps one queued job for each key, however often a row is enqueued.
    await boss.createQueue(name, { name, policy: "short", retryLimit: 0 });
    const worker = await boss.work<{ id: string }>(name, { batchSize: slots }, (jobs) =>
      Promise.all(jobs.map(({ data }) => begin(data.id))),
    );
    return { boss, worker };
  }

  let listening: ReturnType<typeof listen> | undefined;
  const start = () =>
    (listening ??= listen().catch((error: unknown) => {
      listening = undefined;
      throw error;
    }));

  async function send(id: string): Promise<void> {
    const { boss, worker } = await start();
    await boss.send(name, { id }, { singletonKey: id });
    boss.notifyWorker(worker);
  }

  return { start, enqueue: (id) => void send(id).catch(warn), drained: () => Promise.all(working) };
}
