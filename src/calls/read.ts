import { onlyUser, type Principal } from "../access/principal.js";
import type { Call, CallList, CallQuery } from "../contract/calls.js";
import { defaults } from "../contract/limits.js";
import { Prisma } from "../database/generated/client.js";
import { readTimeCursor, timeCursor } from "../database/paging.js";
import { visibleCall } from "./find.js";
import type { Ledger } from "./ledger.js";
import { presentCall } from "./present.js";
import type { CallRow } from "./row.js";

const { join, raw, sql } = Prisma;

/** A page ends once its inputs and texts are this large: a thousand of 4 MiB would not fit in memory. */
const PAGE_BYTES = 8 * 1024 * 1024;

export async function getCall(ledger: Ledger, by: Principal, id: string): Promise<Call> {
  await ledger.expireOverdue();
  const call = await visibleCall(ledger.database.prisma, by, id);
  return presentCall(ledger, await ledger.viewOf(by.workspace), call);
}

export async function listCalls(
  ledger: Ledger,
  by: Principal,
  query: CallQuery,
): Promise<CallList> {
  const { limit = defaults.pageSize } = query;
  const newest = sql`ORDER BY created_at DESC, id DESC LIMIT ${limit + 1}`;
  const where = join(conditions(by, query), " AND ");
  const parts = partsOf(query).map(
    (part) => sql`(SELECT * FROM calls WHERE ${where} AND ${part} ${newest})`,
  );
  const { text, values } = sql`
    SELECT * FROM (
      SELECT *, count(*) OVER ()::int AS found,
        sum(octet_length(input) + coalesce(octet_length(resolution), 0)
          + coalesce(octet_length(summary), 0) + coalesce(octet_length(error), 0)) OVER (
          ORDER BY created_at DESC, id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS bytes_before
      FROM (SELECT * FROM (${join(parts, " UNION ALL ")}) parts ${newest}) page
    ) sized
    WHERE coalesce(bytes_before, 0) < ${PAGE_BYTES}
    ORDER BY created_at DESC, id DESC LIMIT ${limit}`;
  await ledger.expireOverdue();
  const { rows } = await ledger.database.pool.query<CallRow & { found: number }>(text, values);
  const rules = await ledger.viewOf(by.workspace);
  const last = rows.at(-1);
  return {
    calls: rows.map((call) => presentCall(ledger, rules, call)),
    next_cursor: last && last.found > rows.length ? timeCursor(last.created_at, last.id) : null,
  };
}

/** Divides the matches so that an index has each part in order. Granted writes are indexed by reason. */
const partsOf = ({ effect }: CallQuery): Prisma.Sql[] =>
  effect === "write"
    ? [
        sql`reason = 'tool_grant'`,
        sql`reason = 'family_grant'`,
        sql`reason NOT IN ('tool_grant', 'family_grant')`,
      ]
    : [sql`TRUE`];

function conditions(by: Principal, query: CallQuery): Prisma.Sql[] {
  const found = [sql`workspace = ${by.workspace}`];
  const user = onlyUser(by);
  if (user !== undefined) found.push(sql`"user" = ${user}`);
  for (const column of FILTERS) {
    if (query[column] !== undefined) found.push(sql`${raw(`"${column}"`)} = ${query[column]}`);
  }
  if (query.since) found.push(sql`created_at >= ${new Date(query.since).toISOString()}`);
  if (query.until) found.push(sql`created_at < ${new Date(query.until).toISOString()}`);
  if (query.cursor !== undefined) found.push(before(query.cursor));
  return found;
}

const FILTERS = ["status", "thread_id", "tool", "user", "effect", "reason", "resolved_by"] as const;

function before(cursor: string): Prisma.Sql {
  const { time, id } = readTimeCursor(cursor);
  return sql`(created_at, id) < (${time.toISOString()}, ${id})`;
}
