import { SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/** Servers on the protocol's older transport have, by convention, an address that ends in `/sse`. */
export function httpTransport(url: URL, headers: Headers) {
  const options = { requestInit: { headers } };
  return /\/sse\/?$/.test(url.pathname)
    ? new SSEClientTransport(url, options)
    : new StreamableHTTPClientTransport(url, options);
}
