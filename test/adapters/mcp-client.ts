import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";

/** The official client, on the server that an entry of a client's configuration starts. */
export async function connectClient(entry, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ ...entry, stderr: "ignore" }));
  return client;
}
