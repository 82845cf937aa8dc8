import { compileCondition } from "./condition.js";
import { quote } from "./problem.js";
import type { Tool } from "./tool.js";

/**
 * Warns of each argument that a tool names but its schema does not list. An open schema lets such
 * an argument through, so it is no error; but it is more often a slip of the pen.
 */
export function unlistedArguments(tool: Tool): string[] {
  if (tool.argumentNames.length === 0) return [];
  const namedBy = (source: string | null) => (source ? compileCondition(source).argumentNames : []);
  const named = {
    secret_inputs: tool.secret_inputs,
    write_when: namedBy(tool.write_when),
    destructive_when: namedBy(tool.destructive_when),
  };
  return Object.entries(named).flatMap(([field, names]) =>
    names
      .filter((name) => !tool.argumentNames.includes(name))
      .map(
        (name) =>
          `tool ${tool.name}: ${field} names ${quote(name)}, which input_schema does not list`,
      ),
  );
}
