import { basename } from "node:path";
import { Client, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { foreignEnv } from "../foreign-env.js";
import { messageOf, shorten } from "../text.js";
import { fromMcpTools } from "./mcp-list.js";
import { toolsOfAllPages } from "./mcp-pages.js";
import { httpTransport } from "./mcp-transport.js";
import type { ToolSource } from "./source.js";

/** The client's own check of a result would refuse a whole list for one tool's odd schema. */
const anyResult = {
  "~standard": { version: 1, vendor: "assent", validate: (value: unknown) => ({ value }) },
} as const;

export interface Listing {
  /** For each request, in milliseconds. */
  timeout: number;
  progress: (message: string) => void;
}

/** Starts a server on stdio, with this process's environment less Assent's own settings. */
export function fromMcpCommand([command = "", ...args]: readonly string[], listing: Listing) {
  const env = foreignEnv();
  // The arguments may hold a secret, so only the program is named.
  return list(new StdioClientTransport({ command, args, env }), basename(command), listing);
}

export async function fromMcpUrl(url: URL, headers: Headers, listing: Listing) {
  if (url.username || url.password) {
    throw new Error('Give credentials with --header "Authorization: ...", and not in the URL.');
  }
  // The path and the query may hold a secret, so only the origin is named.
  return list(httpTransport(url, headers), url.origin, listing);
}

async function list(transport: Transport, where: string, listing: Listing): Promise<ToolSource> {
  const { timeout, progress } = listing;
  const client = new Client(
    { name: "assent-import", version: "1" },
    { versionNegotiation: { mode: "auto", probe: { timeoutMs: timeout } } },
  );
  try {
    progress(`Asking ${where} for its tools`);
    await client.connect(transport, { timeout });

    const tools = await toolsOfAllPages((cursor) =>
      client.request({ method: "tools/list", params: { cursor } }, anyResult, { timeout }),
    );
    const server = client.getServerVersion();
    const named = server ? ` ${server.name} ${server.version}` : "";
    return {
      origin: `the MCP server${named} (${where})`,
      tools: fromMcpTools(tools),
      omissions: [],
    };
  } catch (error) {
    const { cause } = error as Error;
    const why = shorten(messageOf(error), 300) + (cause ? ` (${messageOf(cause)})` : "");
    throw new Error(`Cannot list the tools of the MCP server at ${where}: ${why}`);
  } finally {
    await client.close();
    await transport.close();
  }
}
