import type { EventList, EventQuery } from "../contract/events.js";
import { defaults } from "../contract/limits.js";
import { EVERY_WORKSPACE } from "../contract/names.js";
import type { Database } from "../database/open.js";
import { CALL_EVENTS, presentEvent, readEvent, type StoredEvent } from "./stored.js";

/** Which events a reader may see. */
export interface Audience {
  /** `*` for all. */
  workspace: string;
  callsOnly: boolean;
  /** Only the events of this user's calls. */
  user: string | undefined;
}

/** For events in memory. `listEvents` says the same to the database. */
export const maySee = ({ workspace, callsOnly, user }: Audience, event: StoredEvent): boolean =>
  (workspace === EVERY_WORKSPACE || event.workspace === workspace) &&
  (!callsOnly || CALL_EVENTS.includes(event.type)) &&
  (user === undefined || event.user === user);

export async function listEvents(
  { prisma }: Database,
  { workspace, callsOnly, user }: Audience,
  { after, cursor, about, order, limit = defaults.pageSize }: EventQuery,
): Promise<EventList> {
  const newestFirst = order === "newest";
  const from = (newestFirst ? after : (cursor ?? after)) ?? "0";
  const rows = await prisma.event.findMany({
    where: {
      workspace: workspace === EVERY_WORKSPACE ? undefined : workspace,
      user,
      id: { gt: BigInt(from), lt: newestFirst && cursor ? BigInt(cursor) : undefined },
      type: {
        in: callsOnly || about === "calls" ? CALL_EVENTS : undefined,
        notIn: about === "settings" ? CALL_EVENTS : undefined,
      },
    },
    orderBy: { id: newestFirst ? "desc" : "asc" },
    take: limit,
  });
  return {
    events: rows.map((row) => presentEvent(readEvent(row))),
    next_cursor: String(rows.at(-1)?.id ?? cursor ?? from),
  };
}
