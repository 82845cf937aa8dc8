import { messageOf } from "../client/error.js";
import type { Id, Notification, Request, Response } from "./jsonrpc.js";
import { log } from "./log.js";
import { startUpstream } from "./stdio-upstream.js";
import type { Upstream, UpstreamAddress, UpstreamEvents } from "./upstream.js";

interface LinkEvents {
  /** A request or a notification that the upstream has for the client. */
  onMessage: (message: Request | Notification) => void;
  onEnd: (error: Error) => void;
}

export type Link = Awaited<ReturnType<typeof openLink>>;

/** Connects to the upstream, and pairs its answers with the requests that were sent to it. */
export async function openLink(address: UpstreamAddress, { onMessage, onEnd }: LinkEvents) {
  const waiting = new Map<Id | null, (response: Response) => void>();
  const upstream = await connect(address, {
    onMessage(message) {
      if ("method" in message) return onMessage(message);
      if (message.id === null) log(`The MCP server reported ${JSON.stringify(message.error)}`);
      waiting.get(message.id)?.(message);
    },
    onEnd: (why) => onEnd(new Error(`The MCP server ${why}.`)),
  });
  const logFailure = (error: unknown) => log(messageOf(error));

  /** An abort cancels the request at the upstream, and rejects with the signal's reason. */
  async function request(message: Request, signal: AbortSignal, inputSchema?: unknown) {
    signal.throwIfAborted();
    let cancel = () => {};
    try {
      return await new Promise<Response>((resolve, reject) => {
        cancel = () => {
          const params = { requestId: message.id, reason: messageOf(signal.reason) };
          upstream.cancel(message, { method: "notifications/cancelled", params }).catch(logFailure);
          reject(signal.reason);
        };
        signal.addEventListener("abort", cancel);
        waiting.set(message.id, resolve);
        upstream.send(message, inputSchema).catch(reject);
      });
    } finally {
      signal.removeEventListener("abort", cancel);
      waiting.delete(message.id);
    }
  }

  return {
    request,
    pass: (message: Notification | Response) => void upstream.send(message).catch(logFailure),
    needsSchema: upstream.needsSchema,
    close: upstream.close,
  };
}

async function connect(address: UpstreamAddress, events: UpstreamEvents): Promise<Upstream> {
  if ("command" in address) return startUpstream(address.command, address.args, events);
  const { connectUpstream } = await import("./http-upstream.js");
  return connectUpstream(address.url, address.headers, events);
}
