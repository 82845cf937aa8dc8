import { validate as isUuid, v7 as uuid } from "uuid";
import type { Principal } from "../access/principal.js";
import { Problem } from "../contract/problem.js";
import type { ThreadMessage, ThreadStatus } from "../contract/threads.js";
import type { Prisma, Thread as ThreadRow } from "../database/generated/client.js";
import { toJsonText } from "../database/json-text.js";
import type { Transaction } from "../database/open.js";
import type { Builder } from "./builder.js";
import { endLease } from "./lease.js";

export type { ThreadRow };

/** Picks the threads of one account: a workspace and a user, or none. No role sees any others. */
export const ownedBy = ({ workspace, user }: Principal) => ({ workspace, user });

export async function ownThread(db: Transaction, by: Principal, id: string): Promise<ThreadRow> {
  const where = { id: id.toLowerCase(), ...ownedBy(by) };
  const thread = isUuid(id) && (await db.thread.findFirst({ where }));
  if (!thread) throw new Problem("not_found", "Thread not found.");
  return thread;
}

export function threadUrl({ publicUrl }: Builder, id: string): string | null {
  const base = publicUrl();
  return base ? `${base}/chat/${id}` : null;
}

export const updateThread = (tx: Transaction, id: string, data: Prisma.ThreadUpdateInput = {}) =>
  tx.thread.update({ where: { id }, data: { ...data, updated_at: new Date() } });

/** The change of a thread to a status. A waiting one names the call that it waits on. */
export const becomes = (status: ThreadStatus, waiting_on: string | null = null) => ({
  status,
  waiting_on,
  ...endLease,
});

type NewMessage = Pick<ThreadMessage, "role" | "text"> & { reasoning?: unknown };

/** Appends a message, changes the thread with it, and returns the message's position. */
export async function addMessage(
  tx: Transaction,
  thread_id: string,
  { role, text, reasoning }: NewMessage,
  change: Prisma.ThreadUpdateInput = {},
): Promise<number> {
  const { length } = await updateThread(tx, thread_id, { ...change, length: { increment: 1 } });
  const position = length - 1;
  const content = { text: JSON.stringify(text), reasoning: toJsonText(reasoning) };
  await tx.threadMessage.createMany({
    data: { thread_id, position, id: uuid(), role, ...content },
  });
  return position;
}

/** Picks the tool calls that are not over. Only a thread's last message can have any. */
export const unfinished = ({ id, length }: Pick<ThreadRow, "id" | "length">) => ({
  thread_id: id,
  position: length - 1,
  output: null,
});

/** The ledger's pending cards for the thread's unfinished tool calls, in the agent's order. */
export async function pendingCards(db: Transaction, thread: ThreadRow) {
  const toolCalls = await db.threadToolCall.findMany({
    where: unfinished(thread),
    select: { id: true },
    orderBy: { place: "asc" },
  });
  const ids = toolCalls.map(({ id }) => id);
  const { workspace, id: thread_id } = thread;
  const cards = await db.call.findMany({
    where: { workspace, thread_id, tool_call_id: { in: ids }, status: "pending" },
  });
  return cards.sort((a, b) => ids.indexOf(a.tool_call_id) - ids.indexOf(b.tool_call_id));
}

/** A thread whose card has just been resolved is running, though its row may not say so yet. */
export async function stateOf(db: Transaction, thread: ThreadRow) {
  if (thread.status !== "waiting") return { status: thread.status as ThreadStatus, cards: [] };
  const cards = await pendingCards(db, thread);
  const waits = cards.some(({ id }) => id === thread.waiting_on);
  return waits ? { status: "waiting" as const, cards } : { status: "running" as const, cards: [] };
}
