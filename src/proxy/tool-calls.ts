import { isObject } from "../client/encode.js";
import { messageOf, notCleared } from "../client/error.js";
import type { Allowed, Assent, NotAllowed } from "../client/index.js";
import type { Cards } from "./cards.js";
import { codes, errorResponse, fieldsOf, type Request, type Response } from "./jsonrpc.js";
import type { Link } from "./link.js";
import type { Names } from "./names.js";
import type { Outcomes } from "./outcomes.js";
import { ownResult } from "./revisions.js";
import { createShelf } from "./shelf.js";
import { readCatalog } from "./tool-list.js";

interface Parts {
  assent: Assent;
  link: Link;
  names: Names;
  cards: Cards;
  outcomes: Outcomes;
  /** Seconds for which a call that asked the client for input can be continued. */
  expiresIn: number;
  onDenied: () => void;
}

/** Gives the handler of `tools/call`: the only code that sends one to the upstream. */
export function createToolCalls(parts: Parts) {
  const { assent, link, names, cards, outcomes } = parts;
  const unfinished = createShelf<Allowed>(parts.expiresIn);

  /** Gives the call's `allow`, or else the reason why it must not run. */
  async function clear(request: Request, name: string, signal: AbortSignal) {
    const { arguments: given, inputResponses, requestState } = request.params ?? {};
    const input = fieldsOf(given);
    if (inputResponses !== undefined || requestState !== undefined) {
      return resume(unfinished.take([name, input, requestState]), signal);
    }
    const tool = await names.lookUp(name, () => readCatalog(assent, signal), request, signal);
    const admission = await cards.admit(tool, input, signal);
    if (admission.status === "allowed") return admission;
    if (admission.status === "pending") return stillWaiting(admission);
    parts.onDenied();
    return admission.message;
  }

  /** A tool that asked for input is called again with it. That is the same call, not a new one. */
  async function resume(allowed: Allowed | undefined, signal: AbortSignal) {
    if (!allowed) return "No call with these arguments is waiting for input. Call the tool anew.";
    const { tool, thread_id } = allowed.call;
    const now = await assent.check({ tool, thread_id, input: allowed.input }, { signal });
    if (now.decision === "allow" || now.decision === "ask") return allowed;
    await outcomes.report(allowed, now.message);
    return now.message;
  }

  async function run(request: Request, name: string, allowed: Allowed, signal: AbortSignal) {
    const { _meta, task, inputResponses, requestState } = request.params ?? {};
    // Built anew, so that the upstream gets the arguments that were decided on and no others.
    const params = { name, arguments: allowed.input, _meta, task, inputResponses, requestState };
    let response: Response;
    try {
      const tool = link.needsSchema(request) ? await names.find(name, request, signal) : undefined;
      response = await link.request({ ...request, params }, signal, tool?.inputSchema);
    } catch (error) {
      await outcomes.report(allowed, `No result came, but it may have run: ${messageOf(error)}`);
      throw error;
    }
    const result = fieldsOf(response.result);
    if (result.resultType === "input_required") {
      unfinished.put([name, allowed.input, result.requestState], allowed);
    } else {
      await outcomes.settle(allowed, response);
    }
    return response;
  }

  return async function call(request: Request, signal: AbortSignal): Promise<Response> {
    const { name, arguments: input } = request.params ?? {};
    if (typeof name !== "string" || !isObject(input ?? {})) {
      const why = "A tool call needs a name, and its arguments as an object.";
      return errorResponse(request.id, codes.invalidParams, why);
    }
    const allowed = await clear(request, name, signal).catch(notCleared);
    if (typeof allowed === "string") return refusal(request, allowed);
    if (allowed.call.kind !== "answers") return run(request, name, allowed, signal);

    // The card has put the questions, so the upstream has nothing left to do.
    await outcomes.report(allowed);
    const structuredContent = { answers: allowed.call.answers };
    return ownResult(request, JSON.stringify(structuredContent), { structuredContent });
  };
}

function stillWaiting({ message, call }: NotAllowed): string {
  const where = call.url ? `at ${call.url}` : `in Assent (call ${call.id})`;
  return (
    `${message} It has not run. Ask the user to answer its card ${where} and then repeat this ` +
    "call with exactly the same arguments."
  );
}

/** As a result, which the model reads. A client that asked for a task takes only that or an error. */
function refusal(request: Request, why: string): Response {
  return request.params?.task === undefined
    ? ownResult(request, why, { isError: true })
    : errorResponse(request.id, codes.internalError, why);
}
