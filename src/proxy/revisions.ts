import { type Fields, fieldsOf, type Request, type Response } from "./jsonrpc.js";

const VERSION = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";
const CLIENT = "io.modelcontextprotocol/clientInfo";

/** From revision 2026-07-28 there is no handshake, and each request names its revision. */
export function isStateless({ params }: Request): boolean {
  return VERSION in fieldsOf(params?._meta);
}

/** What a request of the proxy's own must carry, to be of the same revision as the client's. */
export function envelopeOf(request: Request): Fields {
  if (!isStateless(request)) return {};
  const meta = fieldsOf(request.params?._meta);
  return {
    _meta: Object.fromEntries([VERSION, CAPABILITIES, CLIENT].map((key) => [key, meta[key]])),
  };
}

/** An answer to a tool call that the upstream never saw. */
export function ownResult(request: Request, text: string, fields: Fields): Response {
  const kind = isStateless(request) ? { resultType: "complete" } : {};
  return { id: request.id, result: { ...kind, content: [{ type: "text", text }], ...fields } };
}
