import { expect, test } from "vitest";
import { times } from "../../bench/workload/random.js";
import { useBuilder } from "../threads/builder.ts";
import { misfit } from "./document.ts";
import { send } from "./requests.ts";
import { setScene } from "./scene.ts";
import { effort, randomFor, seed, timeout } from "./seed.ts";
import { mutated, validValue } from "./values.ts";

const { server, script } = useBuilder();

const CALLS_OF_A_TOOL = 12;

async function post(credential, message) {
  const { status, text } = await send(server.url, {
    method: "POST",
    path: "/mcp",
    headers: {
      ...credential,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify(message),
  });
  return { status, text, result: JSON.parse(/\{.*/.exec(text)?.[0] ?? "{}").result };
}

const envelope = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });

test(
  `MCP answers generated tool calls as its schemas say (seed ${seed})`,
  { timeout },
  async () => {
    const random = randomFor("mcp");
    const succeeded = new Set();

    for (let round = 0; round < effort; round++) {
      const { known, credentials } = await setScene("/assistant/threads/", { server, script });
      const names = { ...known, threadId: known.id, runId: known.run_id };
      names.toolCallId = known.tool_call_id;
      const [operator] = credentials;
      const { tools } = (await post(operator, envelope("tools/list"))).result;

      for (const { name, inputSchema, outputSchema } of tools) {
        const messages = times(CALLS_OF_A_TOOL, () => {
          const input = validValue(random, inputSchema, "", names);
          const message = envelope("tools/call", { name, arguments: input });
          return random.chance(0.5) ? mutated(random, message) : message;
        });
        for (const message of messages) {
          const { status, text, result } = await post(operator, message);
          const exchange = `${JSON.stringify(message)}\n${text}`.slice(0, 2000);
          expect(status, exchange).toBeLessThan(500);
          if (!result?.structuredContent) continue;
          expect(misfit(outputSchema, result.structuredContent), exchange).toBeUndefined();
          succeeded.add(name);
        }
      }
    }
    expect(succeeded.size).toBeGreaterThan(5);
    expect(server.process.output.stderr).not.toContain("internal_error");
  },
);
