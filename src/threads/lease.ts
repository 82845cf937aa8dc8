import { setMaxListeners } from "node:events";
import type { Database, Transaction } from "../database/open.js";

const LEASE = "interval '10 seconds'";
const RENEW_MS = 2000;

/** Rows that one worker at a time works on: when they need one, and their status once they have it. */
const leased = {
  threads: { due: "status = 'running'", held: "running" },
  deployments: { due: "status IN ('waiting', 'active')", held: "active" },
} as const;

type Table = keyof typeof leased;

const needsWorker = (table: Table) =>
  `${leased[table].due} AND (lease_until IS NULL OR lease_until < now())`;

/** Part of every change of status: whoever was working on the row can write no more. */
export const endLease = { fence: { increment: 1 }, lease_until: null, attempts: 0 } as const;

class LeaseLost extends Error {}

export interface Lease {
  /** The fencing token. */
  fence: number;
  /** The work has been claimed this often without progress, so it may be what ends its workers. */
  hopeless: boolean;
  /** Aborts when the lease is lost, or the server stops. */
  signal: AbortSignal;
  /** A transaction that commits only while this worker's fencing token is the row's. */
  write<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
}

const ATTEMPTS = 5;

export async function unattended({ pool }: Database, table: Table): Promise<string[]> {
  const found = `SELECT id FROM ${table} WHERE ${needsWorker(table)} LIMIT 1000`;
  return (await pool.query<{ id: string }>(found)).rows.map(({ id }) => id);
}

/** Claims the row and does its work. Does nothing if it needs none, or has a live worker. */
export async function withLease(
  { database, shutdown }: { database: Database; shutdown: AbortSignal },
  table: Table,
  id: string,
  work: (lease: Lease) => Promise<void>,
): Promise<void> {
  if (shutdown.aborted) return;
  const { pool, prisma, embedded } = database;
  const { rows } = await pool.query<{ fence: number; attempts: number }>(
    `UPDATE ${table} SET status = $2, fence = fence + 1, attempts = attempts + 1,
       lease_until = now() + ${LEASE}
     WHERE id = $1 AND ${needsWorker(table)} RETURNING fence, attempts`,
    [id, leased[table].held],
  );
  const [claim] = rows;
  if (!claim) return;

  const update = (set: string) => `UPDATE ${table} SET ${set} WHERE id = $1 AND fence = $2`;
  const token = [id, claim.fence];
  const ended = new AbortController();
  // The AI SDK leaves a listener for each request, and past ten Node.js warns among the log's JSON.
  setMaxListeners(0, ended.signal);
  const end = () => ended.abort();
  const renew = async () => {
    const { rowCount } = await pool.query(update(`lease_until = now() + ${LEASE}`), token);
    if (rowCount === 0) end();
  };
  // A renewal that fails needs no answer: the lease runs out, and the token guards each write.
  const renewals = setInterval(() => void renew().catch(() => {}), RENEW_MS);
  shutdown.addEventListener("abort", end);

  const write: Lease["write"] = (change) =>
    prisma.$transaction(async (tx) => {
      // The timeout frees the row for another replica if this one is paused while it holds it.
      const locked = await tx.$queryRawUnsafe<unknown[]>(
        `${update("attempts = 0")} RETURNING set_config('idle_in_transaction_session_timeout', $3, true)`,
        ...token,
        embedded ? "0" : "10s",
      );
      if (locked.length === 0) throw new LeaseLost();
      return change(tx);
    });

  try {
    const { fence, attempts } = claim;
    await work({ fence, hopeless: attempts > ATTEMPTS, signal: ended.signal, write });
  } catch (error) {
    if (!(error instanceof LeaseLost || ended.signal.aborted)) throw error;
  } finally {
    clearInterval(renewals);
    shutdown.removeEventListener("abort", end);
    // The next server need not wait for the lease to run out.
    if (shutdown.aborted) await pool.query(update("lease_until = NULL, attempts = 0"), token);
  }
}
