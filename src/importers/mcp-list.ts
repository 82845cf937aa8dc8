import { asObject, asText, isObject } from "../catalog/json.js";
import { formatPath, quote } from "../catalog/problem.js";
import { targetOf } from "../catalog/references.js";
import { checkSchema } from "../catalog/schema.js";
import type { JsonObject } from "../contract/primitives.js";
import { createConverter } from "./convert-schema.js";
import type { SourceTool, ToolSource } from "./source.js";

/** Reads a bare list of tools, a `tools/list` result or a whole response. Undefined for anything else. */
export function fromMcpList(value: unknown, origin: string): ToolSource | undefined {
  const { jsonrpc, error, result = value } = asObject(value);
  if (jsonrpc && error) {
    throw new Error(
      `it is an error response, and lists no tools: ${quote(asObject(error).message)}`,
    );
  }
  const { tools = result, nextCursor } = asObject(result);
  if (!Array.isArray(tools)) return undefined;

  const omissions = nextCursor ? ["the later pages of this list: it has a nextCursor"] : [];
  return { origin, tools: fromMcpTools(tools), omissions };
}

export const fromMcpTools = (tools: readonly unknown[]): SourceTool[] => tools.map(readTool);

function readTool(value: unknown, index: number): SourceTool {
  const tool = asObject(value);
  const name = asText(tool.name);
  if (name === "") throw new Error(`tool ${index + 1} of the list has no name`);
  if ("action_label" in tool) throw new Error("it is a catalogue already: serve it with --catalog");
  if (tool.inputSchema != null && !isObject(tool.inputSchema)) {
    throw new Error(`the inputSchema of ${quote(name)} is not an object`);
  }

  const hints = asObject(tool.annotations);
  return {
    name,
    title: asText(tool.title) || asText(hints.title),
    description: asText(tool.description),
    stated: statedBy(hints),
    ...usableSchema(asObject(tool.inputSchema ?? tool.input_schema ?? { type: "object" })),
  };
}

/** MCP's defaults: a tool writes unless it says otherwise, and a write is destructive. */
function statedBy({ readOnlyHint, destructiveHint }: JsonObject): SourceTool["stated"] {
  if (readOnlyHint === true) return { effect: "read", because: "readOnlyHint is true" };
  if (destructiveHint === false) return { effect: "write", because: "destructiveHint is false" };
  const because = destructiveHint === true ? "destructiveHint is true" : "no hint says otherwise";
  return { effect: "destructive", because };
}

/** The server's own schema wherever it works, and otherwise the nearest that does. */
function usableSchema(schema: JsonObject): Pick<SourceTool, "schema" | "notes"> {
  const [problem] = checkSchema(schema).problems;
  if (!problem) return { schema, notes: [] };

  const converted = createConverter((reference) => targetOf(schema, reference))(schema);
  const note = `its schema is rewritten, because ${formatPath(problem.path)} ${problem.message}`;
  return { schema: { ...converted.schema, type: "object" }, notes: [note, ...converted.notes] };
}
