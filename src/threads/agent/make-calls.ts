import { reportOutcome } from "../../calls/outcome.js";
import type { Call, SubmitResult } from "../../contract/calls.js";
import type { ToolCallState } from "../../contract/threads.js";
import type { ThreadToolCall } from "../../database/generated/client.js";
import type { Builder } from "../builder.js";
import { clip } from "../clip.js";
import type { Lease } from "../lease.js";
import { applyChanges } from "../project/files.js";
import { becomes, updateThread, type ThreadRow } from "../thread.js";
import { asFailure, execute, type Result } from "./execute.js";
import { agentOf, openCard, submit } from "./gate.js";

export interface Run {
  builder: Builder;
  /** As it was at the start of this step. */
  thread: ThreadRow;
  lease: Lease;
}

const ERROR_LENGTH = 2000;

const UNKNOWN_OUTCOME =
  "The server was interrupted after this call was allowed, so its outcome is unknown. It was not run again. Look at the project before you repeat it.";

/**
 * Takes one reply's tool calls through the ledger in order, since a later call may build on an
 * earlier one. At the first that asks, the thread parks.
 */
export async function makeCalls(run: Run, calls: ThreadToolCall[]) {
  for (const [index, call] of calls.entries()) {
    run.lease.signal.throwIfAborted();
    const answer = await submit(run.builder, run.thread, call, run.lease.signal).catch(asFailure);
    if (!("decision" in answer)) {
      await store(run, call, answer);
    } else if (answer.decision === "allow") {
      await runReleased(run, call, answer.call);
    } else if (answer.decision === "deny") {
      await storeDenial(run, call, answer);
      if (answer.reason === "cancelled") return "cancelled";
    } else {
      await park(run, answer.call, calls.slice(index + 1));
      return "parked";
    }
  }
  return "done";
}

async function runReleased(run: Run, call: ThreadToolCall, released: Call): Promise<void> {
  const { builder, thread, lease } = run;
  let error: string | undefined = "The run ended before the call finished.";
  try {
    const context = { db: builder.database.prisma, call: released, signal: lease.signal };
    const executed = await execute(context, JSON.parse(call.input));
    // Storing is where a project's size is checked, so a result can still turn into a failure.
    const result = await store(run, call, executed).catch((refused: unknown) =>
      store(run, call, asFailure(refused)),
    );
    error = result.failed ? clip(result.output, ERROR_LENGTH) : undefined;
  } finally {
    // An answered question is complete as it is.
    if (released.kind === "approval") {
      const outcome = { status: error === undefined ? "succeeded" : "failed", error } as const;
      await reportOutcome(builder, agentOf(thread), released.id, outcome).catch(asFailure);
    }
  }
}

function storeDenial(run: Run, call: ThreadToolCall, { reason, message }: SubmitResult) {
  if (reason === "already_released")
    return store(run, call, { output: UNKNOWN_OUTCOME, failed: true });
  const state = reason === "invalid_input" ? "output-error" : "output-denied";
  return store(run, call, { output: message }, state);
}

function store(
  { lease }: Run,
  { thread_id, id }: ThreadToolCall,
  result: Result,
  state: ToolCallState = result.failed ? "output-error" : "output-available",
): Promise<Result> {
  return lease.write(async (tx) => {
    if (result.changes) await applyChanges(tx, thread_id, result.changes);
    const data = { state, output: JSON.stringify(result.output) };
    await tx.threadToolCall.updateMany({ where: { thread_id, id }, data });
    await updateThread(tx, thread_id);
    return result;
  });
}

/** Opens the later calls' cards too, so that a person can answer them all at one sitting. */
async function park({ builder, thread, lease }: Run, card: Call, later: ThreadToolCall[]) {
  const asking = [card.tool_call_id];
  for (const call of later) {
    // A card that cannot be opened now is refused in its turn, when the model is told why.
    if ((await openCard(builder, thread, call).catch(asFailure)) === true) asking.push(call.id);
  }
  await lease.write(async (tx) => {
    const where = { thread_id: thread.id, id: { in: asking } };
    await tx.threadToolCall.updateMany({ where, data: { state: "approval-requested" } });
    await updateThread(tx, thread.id, becomes("waiting", card.id));
  });
}
