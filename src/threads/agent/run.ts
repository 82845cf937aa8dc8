import { threadLimits } from "../../contract/threads.js";
import type { ThreadToolCall } from "../../database/generated/client.js";
import type { Builder } from "../builder.js";
import { withLease } from "../lease.js";
import { abandonCalls } from "../stop.js";
import { addMessage, becomes, unfinished } from "../thread.js";
import { wakeSettled } from "../wake.js";
import { askModel, ModelFailure } from "./ask-model.js";
import { withdrawAbandoned } from "./gate.js";
import { loadTurns } from "./history.js";
import { makeCalls, type Run } from "./make-calls.js";
import type { Model } from "./model.js";
import { storeReply } from "./store-reply.js";

/**
 * Works on a running thread until it is idle or waiting. Each step starts from what is stored, so
 * beginning, resuming after a card and taking over after a crash are all the same thing.
 */
export function runThread(builder: Builder, model: Model, id: string): Promise<void> {
  const { prisma } = builder.database;
  return withLease(builder, "threads", id, async (lease) => {
    for (let more = true; more;) {
      const thread = await prisma.thread.findUnique({ where: { id, fence: lease.fence } });
      if (!thread) return;
      const run = { builder, thread, lease };
      const where = unfinished(thread);
      const calls = await prisma.threadToolCall.findMany({ where, orderBy: { place: "asc" } });

      if (lease.hopeless)
        return endRun(run, "The server failed repeatedly during this run.", calls);
      more = await (calls.length > 0 ? toolStep(run, calls) : modelStep(run, model));
    }
  });
}

async function toolStep(run: Run, calls: ThreadToolCall[]): Promise<boolean> {
  const { builder, thread } = run;
  const end = await makeCalls(run, calls).catch(async (error: unknown) => {
    // A stop cannot cancel a card that this worker was still opening.
    await withdrawAbandoned(builder, thread, calls);
    throw error;
  });
  // An answer that came before the thread was parked found nothing to wake.
  if (end === "parked") await wakeSettled(builder, { id: thread.id });
  // Calls are cancelled when their user is removed, for whom the agent must not go on working.
  if (end === "cancelled") await endRun(run, "A tool call was cancelled, so the run ended.", calls);
  return end === "done";
}

async function modelStep(run: Run, model: Model): Promise<boolean> {
  const { builder, thread, lease } = run;
  if (thread.steps >= threadLimits.stepsInRun) {
    await endRun(run, `The run reached its limit of ${threadLimits.stepsInRun} steps.`);
    return false;
  }
  try {
    const turns = await loadTurns(builder.database.prisma, thread);
    const reply = await askModel(model, turns, lease.signal);
    await lease.write((tx) => storeReply(tx, thread.id, reply));
    return true;
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    builder.log.warn({ thread_id: thread.id, cause: error.detail }, "the model failed");
    await endRun(run, error.message);
    return false;
  }
}

async function endRun({ builder, thread, lease }: Run, why: string, calls: ThreadToolCall[] = []) {
  await lease.write(async (tx) => {
    await abandonCalls(tx, thread);
    const text = `${why} Send a message to go on.`;
    await addMessage(tx, thread.id, { role: "system", text }, becomes("idle"));
  });
  if (calls.length > 0) await withdrawAbandoned(builder, thread, calls);
}
