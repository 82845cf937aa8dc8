import type { Catalog, Tool } from "../catalog/tool.js";
import { limits } from "../contract/limits.js";
import { FAMILY_PREFIX } from "../contract/names.js";
import type { JsonObject } from "../contract/primitives.js";
import { childPointer, invalidField } from "../contract/problem.js";

/** Why a grant on this key could allow nothing, or undefined if it could allow something. */
export function whyNotGrantable(catalog: Catalog, key: string): string | undefined {
  if (key.startsWith(FAMILY_PREFIX)) {
    const family = catalog.byFamily.get(key);
    if (!family) return "names an unknown area";
    if (family.some((tool) => tool.write && tool.grantable)) return undefined;
    return "names an area with no grantable write. A conditional write is granted by its own name";
  }
  const tool = catalog.byName.get(key);
  if (!tool) {
    const family = FAMILY_PREFIX + key;
    return `names an unknown tool${catalog.byFamily.has(family) ? `. For the area, use ${family}` : ""}`;
  }
  if (tool.destructive) return "names a destructive tool, which always asks";
  if (tool.questions) return "names a tool that puts questions, which always asks";
  if (!tool.write && !tool.conditional_write) return "names a read, which needs no grant";
  if (!tool.grantable) return "names a tool that is not grantable, which always asks";
  return undefined;
}

/** Refuses a `where` that could never match, that would match everything, or that holds a secret. */
export function checkWhere(tool: Tool | undefined, where: JsonObject): void {
  if (!tool) throw invalidField("/where", "can limit a grant on a tool, but not on a family");
  const names = Object.keys(where);
  if (names.length === 0) throw invalidField("/where", "is empty, and so would limit nothing");
  for (const name of names) {
    const pointer = childPointer("/where", name);
    if (tool.secret_inputs.includes(name)) throw invalidField(pointer, "is a secret argument");
    if (!tool.argumentNames.includes(name)) {
      throw invalidField(pointer, `is not an argument of ${tool.name}`);
    }
  }
  if (Buffer.byteLength(JSON.stringify(where)) > limits.whereBytes) {
    throw invalidField("/where", `is over ${limits.whereBytes / 1024} KiB`);
  }
}
