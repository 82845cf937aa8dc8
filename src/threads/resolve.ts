import type { Principal } from "../access/principal.js";
import type { Ledger } from "../calls/ledger.js";
import { resolveCall } from "../calls/resolve.js";
import { invalidField, Problem } from "../contract/problem.js";
import type { ResolveToolCallRequest, Run } from "../contract/threads.js";
import { requireModel, type Builder } from "./builder.js";
import { ownThread, pendingCards } from "./thread.js";

const notPending = () =>
  new Problem("not_pending", "No pending tool call with that runId and toolCallId");

/** Resolves the call in the ledger, as the inbox would. The run hears of it in the same way. */
export async function resolveToolCall(
  builder: Builder,
  by: Principal,
  id: string,
  { run_id, tool_call_id, ...resolution }: ResolveToolCallRequest,
): Promise<Run> {
  const { prisma } = builder.database;
  const thread = await ownThread(prisma, by, id);
  const cards = thread.run_id === run_id ? await pendingCards(prisma, thread) : [];
  const card = cards.find((pending) => pending.tool_call_id === tool_call_id);
  if (!card) throw notPending();
  // The inbox can decline a question. This operation's contract has one action for that kind.
  if (card.kind === "answers" && resolution.action !== "answer") {
    throw invalidField("/action", 'must be "answer": this call puts questions');
  }
  requireModel(builder);

  // The ledger lets an actor repeat an answer. Here the second of two must fail, even in a race.
  const change: Ledger["change"] = (work) =>
    builder.change(async (locked) => {
      const where = { id: card.id, status: "pending" };
      if ((await locked.tx.call.count({ where })) === 0) throw notPending();
      return work(locked);
    });
  await resolveCall({ ...builder, change }, by, card.id, resolution);
  return { run_id };
}
