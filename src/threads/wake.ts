import { validate as isUuid } from "uuid";
import type { CallRow } from "../calls/row.js";
import { judge, readSubmission } from "../calls/submission.js";
import { EVERY_WORKSPACE } from "../contract/names.js";
import type { JsonObject } from "../contract/primitives.js";
import type { StoredEvent } from "../events/stored.js";
import { agentOf } from "./agent/gate.js";
import { isAgentTool } from "./agent/tools.js";
import type { Builder } from "./builder.js";
import { becomes, type ThreadRow } from "./thread.js";

const PAGE = 100;

/** Picks threads. Empty, it picks them all. */
export type Scope = { workspace?: string; id?: string };

/** The threads whose wait this event may end. */
export function scopeOf({ type, workspace, data }: StoredEvent): Scope | undefined {
  const { thread_id, tool } = data as { thread_id?: string | null; tool?: string };
  if (type === "call.resolved" && !isAgentTool(tool ?? "")) return undefined;
  if (type !== "call.resolved" && !/^(grant\.created|restriction\.)/.test(type)) return undefined;
  if (thread_id) return isUuid(thread_id) ? { workspace, id: thread_id } : undefined;
  return workspace === EVERY_WORKSPACE ? {} : { workspace };
}

/** Resumes each waiting thread whose card has been resolved, or which a rule now settles. */
export async function wakeSettled(builder: Builder, scope: Scope): Promise<void> {
  const { prisma } = builder.database;
  for (let after: string | undefined = ""; after !== undefined;) {
    const threads: ThreadRow[] = await prisma.thread.findMany({
      where: { status: "waiting", ...scope, AND: { id: { gt: after } } },
      orderBy: { id: "asc" },
      take: PAGE,
    });
    if (threads.length === 0) return;
    const ids = threads.flatMap(({ waiting_on }) => waiting_on ?? []);
    const cards = await prisma.call.findMany({ where: { id: { in: ids }, status: "pending" } });

    for (const thread of threads) {
      const { id, waiting_on } = thread;
      const card = cards.find((pending) => pending.id === waiting_on) as CallRow | undefined;
      if (card && (await stillAsks(builder, thread, card))) continue;
      // Every replica hears the event. The first to find the thread still waiting enqueues it.
      const data = { ...becomes("running"), updated_at: new Date() };
      const { count } = await prisma.thread.updateMany({ where: { id, waiting_on }, data });
      if (count > 0) builder.runs.enqueue(id);
    }
    after = threads[PAGE - 1]?.id;
  }
}

/** What a submit would find, without making one: only the run may release its call. */
async function stillAsks(builder: Builder, thread: ThreadRow, card: CallRow): Promise<boolean> {
  const { thread_id, tool_call_id, tool } = card;
  const request = { thread_id, tool_call_id, tool, input: JSON.parse(card.input) as JsonObject };
  const submission = await readSubmission(builder, agentOf(thread), request);
  return judge(submission, await builder.viewOf(thread.workspace), card.effect).decision === "ask";
}
