import { validate as isUuid } from "uuid";
import { onlyUser, type Principal } from "../access/principal.js";
import { Problem } from "../contract/problem.js";
import { batched } from "../database/batched.js";
import type { Database, Transaction } from "../database/open.js";
import { type CallName, type CallRow, isOverdue, nameOf } from "./row.js";

export type FindCall = (name: CallName) => Promise<CallRow | undefined>;

/** Finds a call by its name, as it is now: an overdue one is expired first. */
export function createFinder({ pool }: Database, expireOverdue: () => Promise<void>): FindCall {
  const read = batched(
    async (names: CallName[]) => {
      const { rows } = await pool.query<CallRow & { now: Date }>(
        `SELECT calls.*, now() FROM calls
         JOIN (SELECT DISTINCT * FROM unnest($1::text[], $2::text[], $3::text[]))
           AS name (workspace, thread_id, tool_call_id) USING (workspace, thread_id, tool_call_id)`,
        (["workspace", "thread_id", "tool_call_id"] as const).map((part) =>
          names.map((name) => name[part]),
        ),
      );
      const found = new Map(rows.map((row) => [nameOf(row), row]));
      return names.map((name) => found.get(nameOf(name)));
    },
    { concurrency: 2, maxItems: 100 },
  );

  return async (name) => {
    const call = await read(name);
    if (!call || !isOverdue(call, call.now)) return call;
    await expireOverdue();
    return read(name);
  };
}

const noSuchCall = () => new Problem("not_found", "There is no call with that id.");

/** Picks the call with this id, unless the principal may not see it. */
export function visibleWhere(by: Principal, id: string) {
  if (!isUuid(id)) throw noSuchCall();
  return { id, workspace: by.workspace, user: onlyUser(by) };
}

export async function visibleCall(db: Transaction, by: Principal, id: string): Promise<CallRow> {
  const call = await db.call.findFirst({ where: visibleWhere(by, id) });
  if (!call) throw noSuchCall();
  return call as CallRow;
}
