import { isObject, parseObject } from "../client/encode.js";
import type { GateRequest } from "../client/index.js";

/** Well past the largest body that Assent takes. */
const MOST_MEBIBYTES = 16;

/** Reads what Claude Code writes to a `PreToolUse` hook, as the call to submit. */
export async function readPayload(input: AsyncIterable<Buffer>): Promise<GateRequest> {
  const payload = parseObject(await readText(input));
  if (!payload) throw new Error("Standard input is not a JSON object.");

  const { hook_event_name = "PreToolUse", session_id, tool_name, tool_input, cwd } = payload;
  // Early versions of Claude Code send no id.
  const { tool_use_id = crypto.randomUUID() } = payload;
  if (hook_event_name !== "PreToolUse") throw new Error("This hook is for PreToolUse only.");
  if (!isObject(tool_input)) throw new Error("The payload's tool_input is not an object.");
  return {
    thread_id: text("session_id", session_id),
    tool_call_id: text("tool_use_id", tool_use_id),
    tool: text("tool_name", tool_name).replace(/^mcp__(?=.+__.)/, ""),
    input: tool_input,
    // What `rm -r build` removes depends on where it runs.
    summary: typeof cwd === "string" ? `Claude Code is working in ${cwd}` : undefined,
  };
}

async function readText(input: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    size += chunk.length;
    if (size > MOST_MEBIBYTES * 2 ** 20) {
      throw new Error(`Standard input is over ${MOST_MEBIBYTES} MiB.`);
    }
    chunks.push(chunk);
  }
  return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
}

function text(field: string, value: unknown): string {
  if (typeof value === "string" && value !== "") return value;
  throw new Error(`The payload has no ${field}.`);
}
