// An MCP server on the official SDK, with one of everything that passes through a proxy.
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import {
  acceptedContent,
  fromJsonSchema,
  inputRequired,
  McpServer,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const text = (value) => ({ content: [{ type: "text", text: value }] });
const takes = (properties = {}) => ({
  inputSchema: fromJsonSchema({ type: "object", properties }),
});

/** What the tools have done, which the resource `notes://log` shows. */
export function createUpstream(log) {
  const server = new McpServer({ name: "notes", version: "1.0.0" });

  server.registerResource("log", "notes://log", {}, (uri) => ({
    contents: [{ uri: uri.href, text: log.join() }],
  }));
  server.registerPrompt("greet", {}, () => ({
    messages: [{ role: "user", content: { type: "text", text: "Hello" } }],
  }));

  const table = { type: "string", "x-mcp-header": "Table" };
  server.registerTool("add", takes({ table }), (input) => {
    log.push(`add ${input.table}`);
    return text("Added.");
  });
  server.registerTool("list", takes(), async (_input, { mcpReq }) => {
    const params = { progressToken: mcpReq._meta.progressToken, progress: 1, total: 2 };
    const cancelled = once(mcpReq.signal, "abort");
    await mcpReq.notify({ method: "notifications/progress", params });
    await cancelled;
    log.push("cancelled");
    return text("Cancelled.");
  });
  server.registerTool("wipe", takes(), (_input, { mcpReq }) => {
    const given = acceptedContent(mcpReq.inputResponses, "which");
    if (given) return text(`Wiped ${String(given.table)}.`);
    const requestedSchema = { type: "object", properties: { table: { type: "string" } } };
    const which = inputRequired.elicit({ message: "Which table?", requestedSchema });
    return inputRequired({ inputRequests: { which } });
  });
  server.registerTool("not_catalogued", takes(), () => text("Ran."));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(() => createUpstream([]));
