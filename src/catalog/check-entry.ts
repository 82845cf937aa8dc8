import { createHash } from "node:crypto";
import { familyKey } from "../contract/names.js";
import { messageOf } from "../text.js";
import { checkEntryFormat } from "./check-format.js";
import { compileCondition, type Condition } from "./condition.js";
import type { CheckedTool } from "./inspect.js";
import { asList, asObject, deepFreeze, isObject } from "./json.js";
import { waryOfLookAlikes } from "./look-alikes.js";
import { type EntryProblem, type Path, quote } from "./problem.js";
import { argumentNamesOf, checkSchema, forbids } from "./schema.js";
import type { Tool, ToolEntry } from "./tool.js";

const ANY_OBJECT = { type: "object" };

/** Finds every problem that an entry has by itself. With none, it gives the tool. */
export function checkEntry(value: unknown): { problems: EntryProblem[]; checked?: CheckedTool } {
  const problems = checkEntryFormat(value);
  const entry = asObject(value);

  const inputSchema = isObject(entry.input_schema) ? entry.input_schema : ANY_OBJECT;
  const schema = checkSchema(inputSchema);
  problems.push(...schema.problems);

  // A misspelt argument would leave a secret unmasked, or a condition false for ever.
  const checkArgument = (path: Path, name: unknown) => {
    if (typeof name !== "string" || !forbids(inputSchema, name)) return;
    problems.push({ path, message: `names ${quote(name)}, which input_schema does not allow` });
  };
  for (const [index, name] of asList(entry.secret_inputs).entries()) {
    checkArgument(["secret_inputs", index], name);
  }
  if (entry.questions === true) {
    checkArgument(["questions"], "questions");
    if (asList(entry.secret_inputs).includes("questions")) {
      const message = 'cannot name "questions": a person must read them to answer';
      problems.push({ path: ["secret_inputs"], message });
    }
  }

  const conditionAt = (field: string): Condition | undefined => {
    const source = entry[field];
    if (typeof source !== "string" || source.trim() === "") return undefined;
    try {
      const condition = compileCondition(source);
      for (const name of condition.argumentNames) checkArgument([field], name);
      return waryOfLookAlikes(condition, inputSchema);
    } catch (error) {
      problems.push({ path: [field], message: `${quote(source)} ${messageOf(error)}` });
      return undefined;
    }
  };
  const writeWhen = conditionAt("write_when");
  const destructiveWhen = conditionAt("destructive_when");

  if (problems.length > 0) return { problems };
  const tool = deepFreeze(withDefaults(value as ToolEntry));
  return { problems, checked: { tool, schema, writeWhen, destructiveWhen } };
}

function withDefaults(entry: ToolEntry): Tool {
  const { write, conditional_write = false, destructive = false, grantable = true } = entry;
  const input_schema = entry.input_schema ?? ANY_OBJECT;
  const argumentNames = argumentNamesOf(input_schema).sort();
  const revision = entry.revision == null ? null : String(entry.revision);
  const consent = JSON.stringify([write, conditional_write, revision ?? argumentNames]);

  return {
    name: entry.name,
    area: entry.area,
    action_label: entry.action_label,
    running_label: entry.running_label,
    label: entry.label,
    description: entry.description,
    write,
    conditional_write,
    write_when: entry.write_when ?? null,
    destructive,
    destructive_when: entry.destructive_when ?? null,
    grantable: grantable && (write || conditional_write) && !destructive,
    tier: entry.tier ?? "builtin",
    parent: entry.parent ?? null,
    input_schema,
    secret_inputs: entry.secret_inputs ?? [],
    questions: entry.questions ?? false,
    revision,
    family: familyKey(entry.area),
    argumentNames,
    fingerprint: createHash("sha256").update(consent).digest("base64url").slice(0, 22),
  };
}
