// An MCP server on stdio whose one tool does nothing, so that all the time is the way there.
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const server = new McpServer({ name: "echo", version: "1" });
server.registerTool(process.argv[2], {}, () => ({ content: [{ type: "text", text: "Done." }] }));
await server.connect(new StdioServerTransport());
