import type { Principal } from "../access/principal.js";
import { defaults } from "../contract/limits.js";
import type { JsonObject, PageQuery } from "../contract/primitives.js";
import type {
  MessageList,
  PendingToolCall,
  Thread,
  ThreadList,
  ThreadMessage,
} from "../contract/threads.js";
import { cutPage, readTimeCursor, timeCursor } from "../database/paging.js";
import type { Builder } from "./builder.js";
import { deploymentOf } from "./publishing/publish.js";
import { ownedBy, ownThread, stateOf, threadUrl, type ThreadRow } from "./thread.js";

const summaryOf = ({ id, title, updated_at }: Pick<ThreadRow, "id" | "title" | "updated_at">) => ({
  id,
  title: JSON.parse(title) as string,
  updated_at: updated_at.toISOString(),
});

export async function listThreads(
  { database }: Builder,
  by: Principal,
  query: PageQuery,
): Promise<ThreadList> {
  const found = await database.prisma.thread.findMany({
    where: { ...ownedBy(by), ...(query.cursor !== undefined && olderThan(query.cursor)) },
    select: { id: true, title: true, updated_at: true, deployment: { select: { id: true } } },
    orderBy: [{ updated_at: "desc" }, { id: "desc" }],
    take: (query.limit ?? defaults.pageSize) + 1,
  });
  const page = cutPage(found, query, ({ updated_at, id }) => timeCursor(updated_at, id));
  return {
    threads: page.rows.map((row) => ({
      ...summaryOf(row),
      deployment_id: row.deployment?.id ?? null,
    })),
    next_cursor: page.next_cursor,
  };
}

function olderThan(cursor: string) {
  const { time: updated_at, id } = readTimeCursor(cursor);
  return { OR: [{ updated_at: { lt: updated_at } }, { updated_at, id: { lt: id } }] };
}

export async function getThread(builder: Builder, by: Principal, id: string): Promise<Thread> {
  const { prisma } = builder.database;
  const thread = await ownThread(prisma, by, id);
  const { status, cards } = await stateOf(prisma, thread);
  return {
    ...summaryOf(thread),
    url: threadUrl(builder, thread.id),
    status,
    pending_tool_calls: cards.map((card) => ({
      call_id: card.id,
      run_id: thread.run_id,
      tool_call_id: card.tool_call_id,
      tool_name: card.tool,
      kind: card.kind as PendingToolCall["kind"],
      input: JSON.parse(card.input) as JsonObject,
    })),
    deployment: await deploymentOf(builder, thread.id),
  };
}

export async function listMessages(
  { database }: Builder,
  by: Principal,
  id: string,
): Promise<MessageList> {
  const thread = await ownThread(database.prisma, by, id);
  // One statement, and one value to parse: texts and names are stored as JSON already.
  const { rows } = await database.pool.query<{ messages: ThreadMessage[] }>(
    `SELECT json_agg(message ORDER BY position) AS messages FROM (
       SELECT position, json_build_object('id', id, 'role', role, 'text', text::json,
         'tool_calls', coalesce(calls, '[]')) AS message
       FROM thread_messages LEFT JOIN (
         SELECT position,
           json_agg(json_build_object('tool_name', name::json, 'state', state) ORDER BY place) AS calls
         FROM thread_tool_calls WHERE thread_id = $1 GROUP BY position
       ) made USING (position)
       WHERE thread_id = $1
     ) conversation`,
    [thread.id],
  );
  return { messages: rows[0]?.messages ?? [] };
}
