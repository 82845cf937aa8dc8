import type { Message, Notification, Request, Response } from "./jsonrpc.js";

export type UpstreamAddress = { command: string; args: string[] } | { url: URL; headers: Headers };

export interface UpstreamEvents {
  onMessage: (message: Message) => void;
  /** The server has gone for good. */
  onEnd: (why: string) => void;
}

/** A connection to the MCP server behind the proxy. */
export interface Upstream {
  /** Whether `send` needs the called tool's input schema for this request. */
  needsSchema: (request: Request) => boolean;
  /** Rejects if the message was not delivered, or is a request whose answer cannot come. */
  send: (message: Request | Notification | Response, inputSchema?: unknown) => Promise<void>;
  cancel: (request: Request, notice: Notification) => Promise<void>;
  close: () => Promise<void>;
}
