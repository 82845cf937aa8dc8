// What each way in adds to one allowed call, with nothing else running.
import { fileURLToPath } from "node:url";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createClient } from "../../dist/client/index.js";
import { ASSENT, serve } from "../harness/assent.js";
import { connectMcp } from "../harness/mcp.js";
import { plainEnv, run } from "../harness/programs.js";
import { cleanUp } from "../harness/scratch.js";
import { medianTimes } from "../harness/timing.js";
import { atMost, figure, ms } from "../report/figures.js";
import { inputOfSize } from "../workload/inputs.js";
import { createRandom } from "../workload/random.js";
import { createWorkload } from "../workload/workload.js";

const ECHO_SERVER = fileURLToPath(new URL("../peers/echo-server.js", import.meta.url));
const HOOK = "`assent hook`, over Node's own start";

async function addedBy(without, within, rounds) {
  const [bare, gated] = await medianTimes([without, within], rounds);
  return gated - bare;
}

async function measureOn(database) {
  const workload = await createWorkload({ workspaces: 1 });
  const server = await serve(database, workload, { core: undefined });
  const [workspace] = workload.workspaces;
  const tool = workload.catalog.tools.find(({ grantable }) => grantable);
  await server.adminOf(workspace).grants.create({ key: tool.name });
  const [small, large] = [200, 1_000_000].map((bytes) => inputOfSize(createRandom(5), tool, bytes));

  const client = createClient({ url: server.url, key: workspace.key });
  const nothing = () => {};
  async function gate(input) {
    const call = { thread_id: "thread", tool_call_id: crypto.randomUUID(), tool: tool.name, input };
    const { status, message } = await client.gate(call, nothing);
    if (status !== "ran") throw new Error(`The gate did not open: ${message}`);
  }

  const env = { ...plainEnv, ASSENT_URL: server.url, ASSENT_KEY: workspace.key };
  const overStdio = ([command, ...args]) =>
    connectMcp(new StdioClientTransport({ command, args, env, stderr: "ignore" }));
  const echo = [process.execPath, ECHO_SERVER, tool.name];
  const direct = await overStdio(echo);
  const proxied = await overStdio([...ASSENT, "proxy", "--", ...echo]);
  const proxy = (input, rounds) =>
    addedBy(...[direct, proxied].map((call) => () => call(tool.name, input)), rounds);

  const node = () => run([process.execPath, "-e", ""]);
  async function hook() {
    const input = JSON.stringify({
      hook_event_name: "PreToolUse",
      session_id: "session",
      tool_use_id: crypto.randomUUID(),
      tool_name: tool.name,
      tool_input: small,
    });
    const output = await run([...ASSENT, "hook", "claude-code"], { env, input });
    if (!output.includes('"permissionDecision":"allow"')) throw new Error(`The hook: ${output}`);
  }
  const check = () =>
    run([...ASSENT, "check", tool.name, "--input", JSON.stringify(small)], { env });

  const call = { tool: tool.name, input: small };
  return {
    "the client's `check`": await addedBy(nothing, () => client.check(call), 1000),
    "`gate`: a submit and an outcome": await addedBy(nothing, () => gate(small), 600),
    "`gate`, 1 MB": await addedBy(nothing, () => gate(large), 8),
    "`assent proxy`": await proxy(small, 600),
    "`assent proxy`, 1 MB": await proxy(large, 8),
    [HOOK]: await addedBy(node, hook, 12),
    "`assent check`, over Node's own start": await addedBy(node, check, 8),
  };
}

export async function measure({ database: databases }) {
  const results = [];
  for (const database of databases) results.push(await measureOn(database).finally(cleanUp));
  return {
    tables: {
      adapters: [
        ["added by", ...databases.map((database) => `${database}, ms`)],
        ...Object.keys(results[0]).map((way) => [way, ...results.map((own) => figure(own[way]))]),
      ],
    },
    targets: [atMost(HOOK, Math.max(...results.map((own) => own[HOOK])), 100, ms)],
  };
}
