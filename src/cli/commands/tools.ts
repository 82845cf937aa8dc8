import type { Command } from "commander";
import { classOf } from "../../catalog/classes.js";
import type { Assent, ToolQuery } from "../../client/index.js";
import { visibleLines } from "../../text.js";
import { action } from "../action.js";
import { withConnection } from "../connection.js";
import { facts, table } from "../table.js";

export function define(command: Command): void {
  withConnection(command)
    .argument("[name]", "show this tool, with its input schema and conditions")
    .option("--area <area>", "only the tools of this area")
    .option("--parent <name>", "only the tools under this built-in")
    .action(
      action((assent, name: string | undefined, options: ToolQuery) =>
        name === undefined ? list(assent, options) : show(assent, name),
      ),
    );
}

async function list(assent: Assent, { area, parent }: ToolQuery) {
  const json = await assent.tools.list({ area, parent });
  const text = table(
    json.tools,
    {
      TOOL: (tool) => tool.name,
      AREA: (tool) => tool.area,
      CLASS: classOf,
      DECISION: (tool) => tool.decision,
      "GRANTED BY": (tool) => tool.granted_by,
      "RESTRICTED BY": (tool) => tool.restricted_by,
    },
    "No tools.",
  );
  return { json, text };
}

async function show(assent: Assent, name: string) {
  const tool = await assent.tools.get(name);
  const lines = [
    ...facts({
      Tool: tool.name,
      Action: tool.action_label,
      Area: tool.area,
      Parent: tool.parent,
      Class: classOf(tool),
      "Writes when": tool.write_when,
      "Destructive when": tool.destructive_when,
      "Secret inputs": tool.secret_inputs.join(", "),
      Decision: tool.decision,
      "Granted by": tool.granted_by,
      "Restricted by": tool.restricted_by,
    }),
    "",
    ...visibleLines(tool.description.trim()),
    "",
    ...visibleLines(`Input schema: ${JSON.stringify(tool.input_schema, null, 2)}`),
  ];
  return { json: tool, text: lines.join("\n") };
}
