/*
 * Counting a million calls at each look takes seconds, and counting in the submit would slow every
 * call. So calls are counted afterwards, a chunk at a time, into `call_counts`. A reader adds what
 * is not yet counted there, which keeps its answer exact. A quiet workspace never gets a row.
 */
import { Prisma } from "../database/generated/client.js";
import type { Database } from "../database/open.js";

const { sql, empty } = Prisma;

export const COUNT_SWEEP_MS = 5000;
const CHUNK = 2000;

/** A workspace's calls, or those of one user in it. */
export interface Scope {
  workspace: string;
  user: string | undefined;
}

export const inScope = ({ workspace, user }: Scope) =>
  sql`workspace = ${workspace} ${user === undefined ? empty : sql`AND "user" = ${user}`}`;

export const countsOf = ({ workspace, user = "" }: Scope) =>
  sql`call_counts WHERE workspace = ${workspace} AND "user" = ${user}`;

/** Calls from before the longest period that can be asked for are never counted. */
export const uncounted = (scope: Scope) => sql`
  calls WHERE ${inScope(scope)} AND created_at > greatest(
    now() - interval '92 days',
    (SELECT counted_through FROM ${countsOf(scope)} ORDER BY quarter DESC LIMIT 1))`;

export const tallies = sql`
  count(*) FILTER (WHERE counts_as(ask_reason, status) = 'allowed') AS allowed,
  count(*) FILTER (WHERE counts_as(ask_reason, status) = 'asked') AS asked,
  count(*) FILTER (WHERE counts_as(ask_reason, status) = 'denied') AS denied`;

/** A call is dated before it commits. None dated before this can still appear. */
const settled = sql`(
  SELECT least(now(), min(xact_start)) - interval '1 second' FROM pg_stat_activity
  WHERE datname = current_database() AND backend_type = 'client backend')`;

/** Counts until less than a chunk is left. */
export async function catchUp({ prisma, embedded }: Database, scope: Scope, stop: AbortSignal) {
  while (!stop.aborted) {
    const [chunk] = await prisma.$queryRaw<{ end: Date }[]>`
      SELECT created_at AS end FROM ${uncounted(scope)} AND created_at < ${settled}
      ORDER BY created_at OFFSET ${CHUNK - 1} LIMIT 1`;
    if (!chunk) return;
    await prisma.$transaction([
      // Frees the lock if this replica is paused while it holds it.
      prisma.$executeRaw`
        SELECT set_config('idle_in_transaction_session_timeout', ${embedded ? "0" : "5s"}, true)`,
      // Keeps out other replicas that count, and whatever deletes calls.
      prisma.$executeRaw`LOCK TABLE call_counts IN SHARE ROW EXCLUSIVE MODE`,
      prisma.$executeRaw`
        INSERT INTO call_counts (workspace, "user", quarter, counted_through, allowed, asked, denied)
        SELECT ${scope.workspace}::text, ${scope.user ?? ""}::text, quarter_of(created_at),
          max(created_at), ${tallies}
        FROM ${uncounted(scope)} AND created_at <= ${chunk.end.toISOString()}::timestamptz
        GROUP BY 3
        ON CONFLICT (workspace, "user", quarter) DO UPDATE SET
          counted_through = excluded.counted_through,
          allowed = call_counts.allowed + excluded.allowed,
          asked = call_counts.asked + excluded.asked,
          denied = call_counts.denied + excluded.denied`,
    ]);
  }
}

/** Does that work ahead of any reader, for the workspaces and users behind the newest calls. */
export async function countBusiest(database: Database, stop: AbortSignal): Promise<void> {
  const busiest = await database.prisma.$queryRaw<{ workspace: string; user: string | null }[]>`
    SELECT workspace, "user" FROM (SELECT workspace, "user" FROM calls ORDER BY id DESC LIMIT 500) newest
    GROUP BY GROUPING SETS ((workspace), (workspace, "user"))
    HAVING GROUPING("user") = 1 OR "user" IS NOT NULL
    ORDER BY count(*) DESC LIMIT 4`;
  for (const { workspace, user } of busiest) {
    await catchUp(database, { workspace, user: user ?? undefined }, stop);
  }
}
