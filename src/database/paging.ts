import { validate as isUuid } from "uuid";
import { defaults } from "../contract/limits.js";
import type { PageQuery } from "../contract/primitives.js";
import { invalidField, type Problem } from "../contract/problem.js";

export const invalidCursor = (): Problem =>
  invalidField("/cursor", "is not a next_cursor of this list");

/** The cursor of a list that is in order of a time, and then of id. */
export const timeCursor = (time: Date, id: string): string => `${time.getTime()}_${id}`;

export function readTimeCursor(cursor: string): { time: Date; id: string } {
  const [, time, id = ""] = /^(\d{1,14})_(.+)$/.exec(cursor) ?? [];
  if (!isUuid(id)) throw invalidCursor();
  return { time: new Date(Number(time)), id };
}

/** Prisma's arguments for a page in order of id. They take one row extra, for `cutPage`. */
export function pageById({ limit = defaults.pageSize, cursor }: PageQuery) {
  if (cursor !== undefined && !isUuid(cursor)) throw invalidCursor();
  return {
    after: cursor === undefined ? {} : { id: { gt: cursor } },
    page: { orderBy: { id: "asc" as const }, take: limit + 1 },
  };
}

/** Cuts off the extra row, whose only use is to show that there is another page. */
export function cutPage<Row>(
  found: Row[],
  { limit = defaults.pageSize }: PageQuery,
  cursorOf: (last: Row) => string,
): { rows: Row[]; next_cursor: string | null } {
  const last = found.length > limit ? found[limit - 1] : undefined;
  return { rows: found.slice(0, limit), next_cursor: last ? cursorOf(last) : null };
}
