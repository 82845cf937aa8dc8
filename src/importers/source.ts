import type { JsonObject } from "../contract/primitives.js";

export type Effect = "read" | "write" | "destructive";

/** A tool as an MCP server or an OpenAPI document describes it. */
export interface SourceTool {
  name: string;
  /** An MCP title, or an OpenAPI summary. */
  title: string;
  description: string;
  tag?: string;
  route?: { method: string; path: string };
  /** What the source itself says that the tool does, and how it says so. */
  stated: { effect: Effect; because: string };
  /** Self-contained, and fit for a catalogue. */
  schema: JsonObject;
  /** Arguments that the source marks as credentials. */
  credentials?: string[];
  /** Whatever could not be carried over as it was. */
  notes: string[];
}

/** The name less the route that a generator put around it: `GET_Purge`, `purge_queue_get`. */
export function ownName({ name, route }: SourceTool): string {
  if (!route) return name;
  const [before, after] = [
    `${route.method.toUpperCase()}_`,
    `${route.path.replace(/\W/g, "_")}_${route.method}`,
  ];
  if (name.startsWith(before)) return name.slice(before.length);
  return name.endsWith(after) ? name.slice(0, -after.length) : name;
}

export interface ToolSource {
  /** Says where the tools came from. It goes into the catalogue, so it holds no secret. */
  origin: string;
  tools: SourceTool[];
  /** What was left out, and why. */
  omissions: string[];
}
