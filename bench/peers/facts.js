// The workload as plain data for the peers, which read no CEL over a catalogue and no JSON Schema.

const ARGUMENT_IS_GIVEN = /^has\(input\.(\w+)\) && input\.\1 != null$/;

/** The peers' policies know one kind of condition: a call writes if it gives a certain argument. */
export const canDecide = (tool) =>
  !tool.destructive_when && (!tool.write_when || ARGUMENT_IS_GIVEN.test(tool.write_when));

export function toolFacts(tool) {
  const { family, write, grantable, questions } = tool;
  const argument = ARGUMENT_IS_GIVEN.exec(tool.write_when)?.[1];
  const writes = write || (tool.conditional_write && !argument);
  const effect = tool.destructive ? "destructive" : writes ? "write" : "read";
  return { family, write, grantable, questions, effect, writes_with: argument };
}

/** Grants by key, then by user: `*` stands for everyone. */
export function workspaceFacts(workspace) {
  const grants = {};
  for (const { key, user } of workspace.grants) (grants[key] ??= {})[user ?? "*"] = true;
  return { grants, restrictions: workspace.restrictions };
}
