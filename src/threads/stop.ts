import type { Principal } from "../access/principal.js";
import { cancelOpenCalls } from "../calls/cancel.js";
import type { StopResult } from "../contract/threads.js";
import type { Transaction } from "../database/open.js";
import type { Builder } from "./builder.js";
import { endLease } from "./lease.js";
import {
  addMessage,
  becomes,
  ownThread,
  pendingCards,
  stateOf,
  unfinished,
  updateThread,
  type ThreadRow,
} from "./thread.js";

/** Takes the fencing token from the run's worker, which is how a stop reaches any replica. */
export function stopRun(builder: Builder, by: Principal, id: string): Promise<StopResult> {
  return builder.change(async (change) => {
    const { tx } = change;
    const found = await ownThread(tx, by, id);
    // From here the row is locked, and the run can store nothing more.
    const where = { id: found.id, status: "running" };
    await tx.thread.updateMany({ where, data: endLease });
    const thread = await ownThread(tx, by, id);
    if ((await stateOf(tx, thread)).status !== "running") return { stopped: false };

    const cards = await pendingCards(tx, thread);
    const stillPending = cards.map(({ tool_call_id }) => tool_call_id);
    await abandonCalls(tx, thread, stillPending);
    await cancelOpenCalls(builder, change, by, { thread_id: thread.id, status: "approved" });

    const notice = { role: "system", text: "The run was stopped." } as const;
    if (cards[0]) await updateThread(tx, thread.id, becomes("waiting", cards[0].id));
    else await addMessage(tx, thread.id, notice, becomes("idle"));
    return { stopped: true };
  });
}

/** Ends the runs of a user who is being removed, as part of the change that cancels their calls. */
export async function endRunsOf(tx: Transaction, account: { workspace: string; user: string }) {
  const where = { ...account, status: { not: "idle" } };
  for (const thread of await tx.thread.updateManyAndReturn({ where, data: becomes("idle") })) {
    await abandonCalls(tx, thread);
    await addMessage(tx, thread.id, { role: "system", text: "The thread's user was removed." });
  }
}

/** A call's changes are stored together with its result, so one without a result changed nothing. */
export async function abandonCalls(tx: Transaction, thread: ThreadRow, except: string[] = []) {
  const output = JSON.stringify("The run ended before this call finished. It changed nothing.");
  await tx.threadToolCall.updateMany({
    where: { ...unfinished(thread), id: { notIn: except } },
    data: { state: "output-error", output },
  });
}
