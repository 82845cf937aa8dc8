import type PgBoss from "pg-boss";
import type { Logger } from "pino";
import type { Database } from "./open.js";

export interface Queue {
  /** Starts the job queue on first use: a server with no webhook and no model never loads it. */
  get: () => Promise<PgBoss>;
  close: () => Promise<void>;
}

/** Two queues that are created at once deadlock on pg-boss's tables, so each waits its turn. */
const inTurn = (text: string) =>
  text.startsWith("SELECT pgboss.create_queue(")
    ? `${text} FROM pg_advisory_xact_lock(72707370)`
    : text;

export function createQueue({ pool }: Database, log: Logger): Queue {
  let started: Promise<PgBoss> | undefined;

  async function start(): Promise<PgBoss> {
    const { default: Boss } = await import("pg-boss");
    // The pool ends a connection whose query failed, which rolls back a failed script.
    const db = {
      executeSql: (text: string, values: unknown[]) => pool.query(inTurn(text), values),
    };
    const boss = new Boss({ db, schedule: false });
    boss.on("error", (err) => log.warn({ err }, "the job queue failed"));
    return boss.start();
  }

  return {
    get: () =>
      (started ??= start().catch((error: unknown) => {
        started = undefined;
        throw error;
      })),
    async close() {
      const boss = await started?.catch(() => undefined);
      await boss?.stop({ close: false, timeout: 3000 });
    },
  };
}
