import { setTimeout as sleep } from "node:timers/promises";
import {
  type JSONRPCMessage,
  SdkHttpError,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
  type TransportSendOptions,
} from "@modelcontextprotocol/client";
import { parseObject } from "../client/encode.js";
import { messageOf } from "../client/error.js";
import { httpTransport } from "../importers/mcp-transport.js";
import { argumentHeaders } from "./argument-headers.js";
import { fieldsOf, type Id, isRequest, type Message, type Request, toMessage } from "./jsonrpc.js";
import { isStateless } from "./revisions.js";
import type { Upstream, UpstreamEvents } from "./upstream.js";

const FAREWELL_MS = 1000;

export async function connectUpstream(
  url: URL,
  headers: Headers,
  { onMessage, onEnd }: UpstreamEvents,
): Promise<Upstream> {
  const transport: Transport = httpTransport(url, headers);
  const streamable = transport instanceof StreamableHTTPClientTransport ? transport : undefined;

  const open = new Map<Id | null, { method: string; stream: AbortController; done: () => void }>();
  /** Requests travel side by side, and must not overtake the handshake. */
  let handshake: Promise<unknown> = Promise.resolve();

  function receive(message: Message) {
    if (!("method" in message)) {
      const request = open.get(message.id);
      const { protocolVersion } = fieldsOf(message.result);
      if (request?.method === "initialize" && typeof protocolVersion === "string") {
        transport.setProtocolVersion?.(protocolVersion);
      }
      request?.done();
    }
    onMessage(message);
  }

  transport.onmessage = (value) => {
    const message = toMessage(value);
    if (message) receive(message);
  };
  transport.onerror = (error) => {
    // The older transport has one stream, and its session ends with it.
    if (error instanceof SseError) onEnd(`at ${url.origin} closed its connection`);
  };
  await transport.start();

  async function post(message: Message, options?: TransportSendOptions) {
    try {
      if ("method" in message) await handshake;
      await transport.send({ jsonrpc: "2.0", ...message } as JSONRPCMessage, options);
    } catch (error) {
      const { status, text } = fieldsOf(error instanceof SdkHttpError && error.data);
      if (status === 404 && transport.sessionId) onEnd(`at ${url.origin} ended its session`);
      // A client reads the server's own error to choose a revision that both speak.
      const refusal = typeof text === "string" && toMessage(parseObject(text));
      if (refusal && "error" in refusal && isRequest(message)) {
        return receive({ ...refusal, id: message.id });
      }
      const cause = error instanceof Error && error.cause ? error.cause : error;
      const why = typeof status === "number" ? `status ${status}` : messageOf(cause);
      throw new Error(`The request to the MCP server at ${url.origin} failed: ${why}.`);
    }
  }

  function exchange(request: Request, inputSchema: unknown) {
    const stream = new AbortController();
    return new Promise<void>((done, fail) => {
      open.set(request.id, { method: request.method, stream, done });
      post(request, {
        requestSignal: stream.signal,
        headers: argumentHeaders(inputSchema, request.params?.arguments),
        onRequestStreamEnd: () => fail(new Error("The MCP server hung up before it answered.")),
      }).catch(fail);
    }).finally(() => open.delete(request.id));
  }

  return {
    needsSchema: isStateless,
    send(message, inputSchema) {
      const sent = isRequest(message) ? exchange(message, inputSchema) : post(message);
      if ("method" in message && /^(initialize|notifications\/initialized)$/.test(message.method)) {
        handshake = sent.catch(() => {});
      }
      return sent;
    },
    async cancel(request, notice) {
      const sent = open.get(request.id);
      sent?.done();
      try {
        // Without a session, closing the request's stream is the only way to cancel it.
        if (!isStateless(request)) await post(notice);
      } finally {
        sent?.stream.abort();
      }
    },
    async close() {
      await Promise.race([streamable?.terminateSession().catch(() => {}), sleep(FAREWELL_MS)]);
      await transport.close();
    },
  };
}
