import type { IncomingMessage } from "node:http";

interface Init {
  method: string;
  headers: Record<string, string>;
  body: string | null;
  signal: AbortSignal;
}

/**
 * As much of `fetch` as the client's JSON requests use, on `node:http`. Node's own `fetch` first
 * compiles an HTTP parser, which is most of a hook's time, and a hook runs before every tool.
 */
export const lightFetch = send as unknown as typeof fetch;

async function send(url: string, { body, ...options }: Init) {
  // Not `import`, which on later versions of Node reads a getter that loads `fetch` after all.
  const { request } = url.startsWith("https:")
    ? process.getBuiltinModule("node:https")
    : process.getBuiltinModule("node:http");
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    // With a string, Node would write the headers in the body's encoding too.
    request(url, options, resolve)
      .on("error", reject)
      .end(body === null ? undefined : Buffer.from(body));
  });
  const status = response.statusCode ?? 0;
  return {
    status,
    ok: status >= 200 && status < 300,
    headers: { get: (name: string) => response.headers[name] ?? null },
    text: async () => Buffer.concat(await response.toArray()).toString(),
  };
}
