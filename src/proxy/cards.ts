import { randomUUID } from "node:crypto";
import type { Allowed, Assent, Call, NotAllowed } from "../client/index.js";
import type { Fields } from "./jsonrpc.js";
import { log } from "./log.js";
import { createShelf } from "./shelf.js";

const CANCEL_MS = 1500;

export interface Patience {
  /** Seconds for which a request waits for a person. */
  wait: number;
  /** Seconds for which its card stays open. */
  expiresIn: number;
}

export type Cards = ReturnType<typeof createCards>;

/** Submits calls, and keeps the cards that nobody answered in time for a retry to take up. */
export function createCards(assent: Assent, { wait, expiresIn }: Patience) {
  // MCP names no conversation, so "allow for this thread" lasts as long as this process.
  const thread_id = `mcp-${randomUUID()}`;
  const unclaimed = createShelf<Pick<Call, "id" | "tool_call_id">>(expiresIn);
  const waiting = new Set<AbortController>();
  let closed: Error | undefined;

  async function admit(
    tool: string,
    input: Fields,
    signal: AbortSignal,
  ): Promise<Allowed | NotAllowed> {
    signal.throwIfAborted();
    // Off the shelf while it is in use, so that an identical call meanwhile gets its own card.
    let card = unclaimed.take([tool, input]);
    const tool_call_id = card?.tool_call_id ?? randomUUID();
    const giveUp = new AbortController();
    signal.addEventListener("abort", () => giveUp.abort(signal.reason));
    if (card) waiting.add(giveUp);

    function onPending({ id, url }: Call) {
      card = { id, tool_call_id };
      waiting.add(giveUp);
      if (closed) giveUp.abort(closed);
      else log(`${tool} waits for a person: ${url ?? `call ${id}`}`);
    }

    try {
      const admission = await assent.admit(
        { thread_id, tool_call_id, tool, input, expires_in: expiresIn },
        { wait, signal: giveUp.signal, onPending },
      );
      if (admission.status !== "pending") card = undefined;
      return admission;
    } finally {
      waiting.delete(giveUp);
      // After an abort the client has cancelled the card.
      if (card && !giveUp.signal.aborted) unclaimed.put([tool, input], card);
    }
  }

  /** Nothing could run on these cards any more, so nobody should be left to approve them. */
  async function close(why: Error): Promise<void> {
    closed = why;
    for (const giveUp of waiting) giveUp.abort(why);
    const signal = AbortSignal.timeout(CANCEL_MS);
    await Promise.allSettled(
      unclaimed.takeAll().map(({ id }) => assent.calls.cancel(id, { signal })),
    );
  }

  return { admit, close };
}
