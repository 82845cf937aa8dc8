import { messageOf } from "../client/error.js";
import {
  codes,
  errorResponse,
  fieldsOf,
  type Id,
  isId,
  isRequest,
  type Message,
  type Notification,
  type Request,
  type Response,
  serialize,
  toMessage,
} from "./jsonrpc.js";
import { MOST_MEBIBYTES } from "./lines.js";
import { maskKeys } from "./mask-keys.js";

interface Handlers {
  answer: (request: Request, signal: AbortSignal) => Promise<Response>;
  pass: (message: Notification | Response) => void;
}

/** The client withdrew its request, and expects no answer. */
class Cancelled extends Error {}

const writeLine = (json: string) => process.stdout.write(`${maskKeys(json)}\n`);

export function tellClient(message: Message): void {
  writeLine(serialize(message));
}

/** The proxy's side that faces the client: it takes lines apart, and answers each request once. */
export function createDownstream({ answer, pass }: Handlers) {
  const open = new Map<Id, AbortController>();
  const unanswered = new Set<Promise<void>>();
  let ended: Error | undefined;

  async function takeLine(line: string | null) {
    const refuse = (code: number, why: string) => tellClient(errorResponse(null, code, why));
    if (line === null) {
      return refuse(codes.invalidRequest, `A message is over ${MOST_MEBIBYTES} MiB.`);
    }
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return refuse(codes.parseError, "A line is not valid JSON.");
    }

    // A batch (revision 2025-03-26) never goes on as one: each of its members is taken alone.
    if (Array.isArray(value) && value.length > 0) {
      const responses = (await Promise.all(value.map(take))).filter((item) => item !== undefined);
      if (responses.length > 0) writeLine(`[${responses.map(serialize).join(",")}]`);
      return;
    }
    const response = await take(value);
    if (response) tellClient(response);
  }

  async function take(value: unknown): Promise<Response | undefined> {
    const message = toMessage(value);
    if (!message) {
      const { id } = fieldsOf(value);
      return errorResponse(isId(id) ? id : null, codes.invalidRequest, "Not a JSON-RPC message.");
    }
    if (isRequest(message)) return takeRequest(message);
    if ("method" in message && message.method === "notifications/cancelled") cancel(message);
    else pass(message);
    return undefined;
  }

  async function takeRequest(request: Request): Promise<Response | undefined> {
    const { id } = request;
    if (ended) return errorResponse(id, codes.internalError, ended.message);
    if (open.has(id)) {
      return errorResponse(id, codes.invalidRequest, "A request with this id is still open.");
    }
    const controller = new AbortController();
    const { signal } = controller;
    open.set(id, controller);
    const response = await answer(request, signal).catch((error: unknown) =>
      errorResponse(id, codes.internalError, messageOf(error)),
    );
    open.delete(id);
    return signal.reason instanceof Cancelled ? undefined : response;
  }

  function cancel({ params: { requestId, reason } = {} }: Notification) {
    const why = typeof reason === "string" ? reason : "The client cancelled the request.";
    if (isId(requestId)) open.get(requestId)?.abort(new Cancelled(why));
  }

  return {
    receive(line: string | null): void {
      const taken: Promise<void> = takeLine(line).finally(() => unanswered.delete(taken));
      unanswered.add(taken);
    },
    /** Resolves once all that has been received is answered. */
    idle: () => Promise.allSettled(unanswered),
    /** Answers every open request, and any later one, with this error. */
    end(error: Error): void {
      ended = error;
      for (const controller of open.values()) controller.abort(error);
    },
  };
}
