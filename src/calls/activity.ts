import { onlyUser, type Principal } from "../access/principal.js";
import type { Activity, ActivityQuery, PendingCount } from "../contract/activity.js";
import { catchUp, countsOf, inScope, type Scope, tallies, uncounted } from "./activity-counts.js";
import { type Day, lastDays } from "./activity-days.js";
import type { Ledger } from "./ledger.js";

/** "Keep approving": this often, among this many of the newest cards. */
const OFTEN = { approvals: 3, cards: 2000, tools: 5 };

const scopeOf = (by: Principal): Scope => ({ workspace: by.workspace, user: onlyUser(by) });

export async function getActivity(
  ledger: Ledger,
  by: Principal,
  { days = 30, time_zone = "UTC" }: ActivityQuery,
): Promise<Activity> {
  const scope = scopeOf(by);
  const period = lastDays(days, time_zone, new Date());
  const since = period[0]?.start.toISOString() ?? "infinity";
  await catchUp(ledger.database, scope, ledger.shutdown);
  return {
    days: await countByDay(ledger, scope, period, since),
    often_approved: await oftenApproved(ledger, scope, since),
  };
}

async function countByDay({ database }: Ledger, scope: Scope, period: Day[], since: string) {
  const starts = period.map(({ start }) => start.toISOString());
  const rows = await database.prisma.$queryRaw<
    { position: number; allowed: number; asked: number; denied: number }[]
  >`
    SELECT width_bucket(quarter, ${starts}::timestamptz[]) - 1 AS position,
      sum(allowed)::float8 AS allowed, sum(asked)::float8 AS asked, sum(denied)::float8 AS denied
    FROM (
      SELECT quarter, allowed, asked, denied FROM ${countsOf(scope)}
        AND quarter >= ${since}::timestamptz
      UNION ALL
      SELECT quarter_of(created_at), ${tallies} FROM ${uncounted(scope)}
        AND created_at >= ${since}::timestamptz
      GROUP BY 1
    ) quarters
    GROUP BY 1`;
  return period.map(({ day }, index) => {
    const { allowed = 0, asked = 0, denied = 0 } = rows.find((row) => row.position === index) ?? {};
    return { day, allowed, asked, denied };
  });
}

/** Only cards that a grant would have spared count: a destructive call asks whatever is granted. */
async function oftenApproved({ database, catalog }: Ledger, scope: Scope, since: string) {
  const rows = await database.prisma.$queryRaw<
    { tool: string; approved: number; declined: number; last_approved_at: Date }[]
  >`
    SELECT * FROM (
      SELECT tool, count(*) FILTER (WHERE approved)::int AS approved,
        count(*) FILTER (WHERE NOT approved)::int AS declined,
        max(resolved_at) FILTER (WHERE approved) AS last_approved_at
      FROM (
        SELECT tool, ask_reason, resolved_at, resolution LIKE '{"action":"approve"%' AS approved
        FROM calls
        WHERE ${inScope(scope)} AND ask_reason IS NOT NULL AND created_at >= ${since}::timestamptz
        ORDER BY created_at DESC LIMIT ${OFTEN.cards}
      ) cards
      WHERE ask_reason = 'no_grant' GROUP BY tool
    ) tools
    WHERE approved >= ${OFTEN.approvals} AND approved > declined
    ORDER BY approved DESC, tool`;
  return rows
    .filter(({ tool }) => catalog.byName.get(tool)?.grantable)
    .slice(0, OFTEN.tools)
    .map((row) => ({ ...row, last_approved_at: row.last_approved_at.toISOString() }));
}

export async function countPending(ledger: Ledger, by: Principal): Promise<PendingCount> {
  await ledger.expireOverdue();
  const where = { ...scopeOf(by), status: "pending" };
  return { pending: await ledger.database.prisma.call.count({ where }) };
}
