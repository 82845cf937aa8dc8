import { ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { TSchema } from "typebox";
import type { Principal } from "../../access/principal.js";
import { manifest } from "../../manifest.js";
import type { Builder } from "../builder.js";
import { translator } from "./results.js";
import { mcpTools } from "./tools.js";

/** One HTTP request's part in a tool call, so that MCP checks and explains as REST does. */
export interface Exchange {
  principal: Principal;
  /** Throws unless the input fits. */
  validate(schema: TSchema, input: unknown): void;
  /** What the caller may be told of an error. */
  explain(error: unknown): string;
}

const instructions =
  "Builds and publishes web apps. Call create_thread, then poll get_thread. While it is `waiting`, put its pendingToolCalls to the person and pass their word to resolve_tool_call. Once it is `idle`, read the result, ask for changes with send_message, or publish.";

const listed = JSON.parse(JSON.stringify(mcpTools)) as Tool[];

const byName = new Map(
  mcpTools.map((tool) => [tool.name, { ...tool, translate: translator(tool.outputSchema) }]),
);

/** Not `McpServer`, which reports bad arguments as plain text: every failure here is JSON. */
export function mcpServer(builder: Builder, exchange: Exchange): Server {
  const info = { name: "assent", version: manifest.version };
  const server = new Server(info, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler("tools/list", () => ({ tools: listed }));
  server.setRequestHandler("tools/call", async ({ params }): Promise<CallToolResult> => {
    const { name, arguments: input = {} } = params;
    const tool = byName.get(name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Tool ${name} not found`);
    try {
      exchange.validate(tool.inputSchema, input);
      const result = await tool.run(builder, exchange.principal, input);
      const structuredContent = tool.translate(result) as Record<string, unknown>;
      return { content: asContent(structuredContent), structuredContent };
    } catch (error) {
      return { content: asContent({ message: exchange.explain(error) }), isError: true };
    }
  });
  return server;
}

const asContent = (value: object) => [{ type: "text" as const, text: JSON.stringify(value) }];
