import type { Caller, Principal } from "../../access/principal.js";
import { cancelOpenCalls } from "../../calls/cancel.js";
import type { Ledger } from "../../calls/ledger.js";
import { prepareCall } from "../../calls/prepare.js";
import { submitCall } from "../../calls/submit.js";
import type { SubmitRequest } from "../../contract/calls.js";
import type { JsonObject } from "../../contract/primitives.js";
import type { ThreadToolCall } from "../../database/generated/client.js";
import type { ThreadRow } from "../thread.js";

/** To the ledger the agent is a runtime like any other: it submits, and can approve nothing. */
export const agentOf = ({ workspace, user }: ThreadRow): Principal => ({
  workspace,
  user,
  role: "runtime",
  instance: false,
  actor: "builder",
});

// There is no `attempt_id`: a call that was released once must never be allowed again.
const requestFor = ({ thread_id, id, name, input }: ThreadToolCall): SubmitRequest => ({
  thread_id,
  tool_call_id: id,
  tool: JSON.parse(name) as string,
  input: JSON.parse(input) as JsonObject,
  expires_in: Infinity,
});

export function submit(
  ledger: Ledger,
  thread: ThreadRow,
  call: ThreadToolCall,
  signal: AbortSignal,
) {
  const caller: Caller = {
    principal: agentOf(thread),
    recheck: () => signal.throwIfAborted(),
    gone: () => signal.aborted,
    onGone: (listener) => signal.addEventListener("abort", listener),
  };
  return submitCall(ledger, caller, requestFor(call));
}

/** Opens the call's card if it would ask, and says whether it does. */
export async function openCard(ledger: Ledger, thread: ThreadRow, call: ThreadToolCall) {
  return (await prepareCall(ledger, agentOf(thread), requestFor(call))).asks;
}

/** Cancels those of the calls that the thread no longer means to make, so no card is left behind. */
export function withdrawAbandoned(ledger: Ledger, thread: ThreadRow, calls: ThreadToolCall[]) {
  const ids = calls.map(({ id }) => id);
  return ledger.change(async (change) => {
    const wanted = await change.tx.threadToolCall.findMany({
      where: { thread_id: thread.id, id: { in: ids }, output: null },
      select: { id: true },
    });
    const tool_call_id = { in: ids, notIn: wanted.map(({ id }) => id) };
    await cancelOpenCalls(ledger, change, agentOf(thread), { thread_id: thread.id, tool_call_id });
  });
}
