import { Client } from "@modelcontextprotocol/client";
import { atEnd } from "./scratch.js";

/** Connects the official MCP client. Gives a function that calls a tool, and throws if it fails. */
export async function connectMcp(transport) {
  const client = new Client({ name: "benchmark", version: "1" });
  await client.connect(transport);
  atEnd(() => client.close());
  return async (name, input = {}) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(`${name} failed: ${result.content[0].text}`);
    return result.structuredContent;
  };
}
