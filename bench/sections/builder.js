// The app builder's ten tools through the official MCP client, on a small and a large thread.
import { setTimeout as sleep } from "node:timers/promises";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { serve } from "../harness/assent.js";
import { connectMcp } from "../harness/mcp.js";
import { cleanUp } from "../harness/scratch.js";
import { median, timed } from "../harness/timing.js";
import { figure } from "../report/figures.js";
import { calling, startModel } from "../workload/model.js";
import { createRandom, times } from "../workload/random.js";
import { createWorkload } from "../workload/workload.js";

const SIZES = { small: 4, large: 1000 };
const REPLIES_PER_RUN = 48;
const ROUNDS = 5;

async function openAccount(database) {
  const model = await startModel();
  const workload = await createWorkload({ workspaces: 1 });
  const server = await serve(database, workload, { env: model.env, core: undefined });
  const member = { name: "benchmark", role: "member", user: "ada" };
  const { secret } = await server.adminOf(workload.workspaces[0]).keys.create(member);
  const requestInit = { headers: { Authorization: `Bearer ${secret}` } };
  const call = await connectMcp(
    new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit }),
  );

  async function until(threadId, holds) {
    const thread = await call("get_thread", { threadId });
    return holds(thread) ? thread : sleep(50).then(() => until(threadId, holds));
  }
  const settled = (threadId) => until(threadId, ({ status }) => status !== "running");
  return { call, until, settled, script: model.script };
}

/** The agent writes one file with each message. */
async function growThread({ call, settled, script }, size) {
  const random = createRandom(7);
  const writes = times(size, (index) =>
    calling("project_write", {
      path: index === 0 ? "index.html" : `notes/${index}.txt`,
      content: random.text(1000),
    }),
  );
  const { threadId } = await call("create_thread", { prompt: "Build a notebook." });
  await settled(threadId);
  while (writes.length > 0) {
    script.push(...writes.splice(0, REPLIES_PER_RUN));
    await call("send_message", { threadId, prompt: "Go on." });
    await settled(threadId);
  }
  return threadId;
}

/** Uses every tool once, in an order in which each has something to do. */
async function useAll({ call, until, settled, script }, threadId) {
  const spent = {};
  async function use(name, input) {
    let result;
    spent[name] = await timed(async () => (result = await call(name, input)));
    return result;
  }

  await use("list_threads");
  await use("get_thread", { threadId });
  await settled((await use("create_thread", { prompt: "Say hello." })).threadId);

  script.push(calling("project_run", { command: "ls" }));
  await use("send_message", { threadId, prompt: "Look around." });
  const [{ runId, toolCallId }] = (await settled(threadId)).pendingToolCalls;
  await use("list_messages", { threadId });
  await use("resolve_tool_call", { threadId, runId, toolCallId, action: "decline" });
  await settled(threadId);

  const asked = new Promise((resolve) => script.push(() => new Promise(() => resolve())));
  await call("send_message", { threadId, prompt: "The model never answers this." });
  await asked;
  await use("stop_run", { threadId });

  await use("list_files", { threadId, path: "notes" });
  await use("read_file", { threadId, path: "index.html" });
  await use("publish", { threadId, name: `App ${threadId}` });
  await until(threadId, ({ deployment }) => /completed|failed/.test(deployment.status));
  return spent;
}

async function measureOn(database) {
  const account = await openAccount(database);
  const columns = [];
  for (const [label, size] of Object.entries(SIZES)) {
    const threadId = await growThread(account, size);
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await useAll(account, threadId));
    columns.push({ name: `${database}, ${label}`, rounds });
  }
  return columns;
}

export async function measure(options) {
  const columns = [];
  for (const database of options.database)
    columns.push(...(await measureOn(database).finally(cleanUp)));
  const row = (tool) => [
    `\`${tool}\``,
    ...columns.map(({ rounds }) => figure(median(rounds.map((round) => round[tool])))),
  ];
  const head = ["ms", ...columns.map(({ name }) => name)];
  return { tables: { builder: [head, ...Object.keys(columns[0].rounds[0]).map(row)] } };
}
