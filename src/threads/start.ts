import type { ToolEntry } from "../catalog/tool.js";
import type { Settings } from "../settings.js";

export async function builderTools(_settings: Settings): Promise<ToolEntry[]> {
  return [];
}
