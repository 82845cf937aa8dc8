/** A catalogue entry: a grantable write, unless `fields` say otherwise. */
export function tool(name, fields = {}) {
  return {
    name,
    area: "tables",
    action_label: `Use ${name}`,
    running_label: `Using ${name}`,
    label: `Used ${name}`,
    description: `The ${name} tool.`,
    write: true,
    ...fields,
  };
}

export const takes = (properties) => ({ type: "object", properties });

const text = { type: "string" };

/** One tool of each class. */
export const sampleTools = [
  tool("list", { write: false }),
  tool("add", { input_schema: takes({ table: text, note: {} }) }),
  tool("rename", { tier: "extended", parent: "list" }),
  tool("wipe", { destructive: true }),
  tool("edit", {
    destructive_when: "has(input.method) && input.method == 'delete'",
    input_schema: takes({ method: text }),
  }),
  tool("search", {
    area: "signals",
    write: false,
    conditional_write: true,
    write_when: "has(input.table_id) && input.table_id != null",
    input_schema: takes({ signal: text, table_id: { type: ["string", "null"] } }),
  }),
  tool("track", { area: "signals" }),
  tool("pay", { area: "billing", grantable: false }),
  tool("mail__send", { area: "mail" }),
  tool("run", { area: "shell", input_schema: takes({ command: text }) }),
  tool("connect", {
    area: "integrations",
    secret_inputs: ["token"],
    input_schema: takes({ service: text, token: text }),
  }),
  tool("ask_user", { area: "conversation", write: false, questions: true }),
];
