import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import supertest from "supertest";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { startModel, writes } from "../support/model.ts";
import { useServer } from "../support/server.ts";

export const providers = ["anthropic", "openai"];

/** A server with a mock model, for all the tests of a file or a group. */
export function useBuilder({ provider = "anthropic", env = {}, ...options } = {}) {
  const model = {};
  beforeAll(async () => void Object.assign(model, await startModel()));
  const server = useServer(() => ({ ...options, env: { ...model.env(provider), ...env } }));
  afterAll(() => model.stop());

  const script = (...replies) => model.script(...replies);

  /** A member of a new workspace, connected over MCP. */
  async function account({ workspace = server.workspace(), user = "ada" } = {}) {
    const { secret } = await workspace.key("member", user);
    const mcp = await connect(server.url, secret);

    /** Starts a thread whose model gives these replies. */
    async function start(...replies) {
      const scripted = script(...replies);
      return { ...scripted, ...(await mcp.tool("create_thread", { prompt: scripted.prompt })) };
    }

    /** As `start`, and waits until the thread is not running. */
    async function run(...replies) {
      const started = await start(...replies);
      return { ...started, thread: await mcp.settled(started.threadId) };
    }

    /** Sends a further prompt, and waits until the thread is not running. */
    async function followUp(threadId, ...replies) {
      const scripted = script(...replies);
      await mcp.tool("send_message", { threadId, prompt: scripted.prompt });
      return { ...scripted, thread: await mcp.settled(threadId) };
    }

    const withFiles = async (files) => (await run(writes(files))).threadId;
    const rest = server.as(secret);
    return {
      ...mcp,
      start,
      run,
      followUp,
      withFiles,
      rest,
      secret,
      workspace,
      admin: workspace.admin,
    };
  }

  return { server, script, account, modelEnv: () => model.env(provider) };
}

/** The official MCP client, with shorthands. */
export async function connect(url, key, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  const requestInit = { headers: { Authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
  onTestFinished(() => client.close());
  await client.listTools(); // From now on the client checks each result against its schema.

  async function tool(name, input = {}) {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(`${name} failed: ${result.content[0].text}`);
    return result.structuredContent;
  }

  /** The message of a call that must fail. */
  async function failure(name, input = {}) {
    const result = await client.callTool({ name, arguments: input });
    if (!result.isError) throw new Error(`${name} succeeded: ${result.content[0].text}`);
    return JSON.parse(result.content[0].text).message;
  }

  async function until(threadId, holds) {
    for (;;) {
      const thread = await tool("get_thread", { threadId });
      if (holds(thread)) return thread;
      await sleep(25);
    }
  }

  const settled = (threadId) => until(threadId, ({ status }) => status !== "running");
  const built = async (threadId) =>
    (await until(threadId, ({ deployment }) => /completed|failed/.test(deployment.status)))
      .deployment;

  return {
    client,
    tool,
    failure,
    until,
    settled,
    built,
    messages: async (threadId) => (await tool("list_messages", { threadId })).messages,
    read: async (threadId, path) => (await tool("read_file", { threadId, path })).content,
    names: async (threadId, path) =>
      (await tool("list_files", { threadId, path })).entries.map(({ name }) => name),

    /** Resolves one of a thread's pending calls, and waits until the thread is not running. */
    async resolve(thread, resolution = { action: "approve" }, index = 0) {
      await tool("resolve_tool_call", { ...naming(thread, index), ...resolution });
      return settled(thread.id);
    },

    async publish(threadId, name) {
      await tool("publish", { threadId, name });
      return built(threadId);
    },
  };
}

/** The arguments that name one of a thread's pending calls. */
export function naming({ id, pendingToolCalls }, index = 0) {
  const { runId, toolCallId } = pendingToolCalls[index];
  return { threadId: id, runId, toolCallId };
}

export const statesOf = (messages) =>
  messages.flatMap(({ toolCalls }) => toolCalls.map(({ state }) => state));

/** Requests to an app's host. Node 20 does not resolve `*.localhost`, so it goes in the header. */
export const visitor = (server, appUrl) =>
  supertest.agent(server.url).set("Host", new URL(appUrl).host);

export const page = (text) => ({ "index.html": `<!doctype html><p>${text}</p>` });

export const moduleApp = (code, others = {}) => ({
  "index.html":
    '<!doctype html><div id="root"></div><script type="module" src="/src/main.tsx"></script>',
  "src/main.tsx": code,
  ...others,
});
