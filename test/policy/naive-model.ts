// The rules again, as plainly as they can be put, sharing no code with the engine.
import { isDeepStrictEqual } from "node:util";
import { sampleTools } from "../support/catalog.ts";

const conditions = {
  search: { writes: (input) => input.table_id !== undefined && input.table_id !== null },
  edit: { destroys: (input) => input.method === "delete" },
};

function isValid(tool, input) {
  if (tool.questions) return Array.isArray(input.questions);
  return Object.entries(tool.input_schema?.properties ?? {}).every(([name, { type }]) => {
    if (!type || !(name in input)) return true;
    return [type].flat().includes(input[name] === null ? "null" : typeof input[name]);
  });
}

function matches(grant, call, now) {
  if (grant.fingerprint === "stale") return false;
  if (grant.expires_at !== null && grant.expires_at <= now) return false;
  if (grant.thread_id !== null && grant.thread_id !== call.thread_id) return false;
  if (grant.user !== null && grant.user !== call.user) return false;
  return Object.entries(grant.where ?? {}).every(([name, value]) =>
    isDeepStrictEqual(call.input[name], value),
  );
}

export function naiveDecide({ grants, restrictions, inherited }, call, now) {
  const tool = sampleTools.find(({ name }) => name === call.tool);
  if (!tool) return ["deny", "unknown_tool", null];

  let effect = "read";
  if (tool.write || conditions[tool.name]?.writes?.(call.input)) effect = "write";
  if (tool.destructive || conditions[tool.name]?.destroys?.(call.input)) effect = "destructive";

  const family = `family:${tool.area}`;
  const covering = [tool.name, family, "*"].flatMap((key) => [restrictions[key], inherited[key]]);
  const granted = (key) => grants.some((grant) => grant.key === key && matches(grant, call, now));

  const [, decision, reason] = [
    [covering.includes("deny"), "deny", "restricted"],
    [!isValid(tool, call.input), "deny", "invalid_input"],
    [tool.questions, "ask", "question"],
    [effect === "destructive", "ask", "destructive"],
    [covering.includes("ask"), "ask", "restricted"],
    [effect === "read", "allow", "read"],
    [tool.grantable === false, "ask", "not_grantable"],
    [granted(tool.name), "allow", "tool_grant"],
    [tool.write && granted(family), "allow", "family_grant"],
    [true, "ask", "no_grant"],
  ].find(([holds]) => holds);
  return [decision, reason, effect];
}
