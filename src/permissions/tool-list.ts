import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Catalog, Tool } from "../catalog/tool.js";
import type { ToolQuery } from "../contract/tools.js";
import { noRules } from "../policy/rules.js";
import { listedTool, standingOf } from "./describe-tool.js";
import type { View } from "./read-views.js";
import { type Edit, splice, type Spliced } from "./splice.js";

export interface SerialisedList extends Spliced {
  length: number;
  etag: string;
}

interface Entry extends SerialisedList {
  state: symbol;
  /** When a grant's expiry next changes the list. */
  until: number;
}

/** The list of a workspace with no settings, and where in it each tool stands. */
interface PlainList {
  bytes: Buffer;
  digest: string;
  places: { tool: Tool; start: number; end: number }[];
}

/**
 * Serialises a workspace's tool list once for each state of its rules. Settings touch few tools,
 * so each workspace keeps only what differs from the plain list, and thousands fit in the cache.
 */
export function createToolLists({ tools }: Catalog) {
  // Only filters that match something are kept, and the catalogue bounds those.
  const plainLists = new Map<string, PlainList>();
  const cache = new LRUCache<string, Entry>({
    maxSize: 64 * 1024 * 1024,
    sizeCalculation: ({ ownBytes, pieces }, key) =>
      ownBytes + pieces.length * 200 + key.length + 500,
  });

  function plainListFor({ area, parent }: ToolQuery): PlainList {
    const key = JSON.stringify([area, parent]);
    const plain =
      plainLists.get(key) ??
      plainList(
        tools
          .filter((tool) => area === undefined || tool.area === area)
          .filter((tool) => parent === undefined || tool.parent === parent),
      );
    if (plain.places.length > 0) plainLists.set(key, plain);
    return plain;
  }

  return (workspace: string, view: View, query: ToolQuery): SerialisedList => {
    const whole = query.area === undefined && query.parent === undefined;
    const key = whole ? workspace : JSON.stringify([workspace, query.area, query.parent]);
    const now = Date.now();
    const cached = cache.get(key);
    if (cached?.state === view.state && now < cached.until) return cached;

    const list = withSettings(plainListFor(query), view, now);
    cache.set(key, { ...list, state: view.state, until: view.grants.nextStandingExpiry(now) });
    return list;
  };
}

function plainList(tools: Tool[]): PlainList {
  const [head, tail] = ['{"tools":[', "]}"];
  const rules = noRules();
  let next = head.length;
  const places = tools.map((tool) => {
    const text = JSON.stringify(listedTool(tool, standingOf(tool, rules, 0)));
    const [start, end] = [next, next + Buffer.byteLength(text)];
    next = end + ",".length;
    return { tool, start, end, text };
  });
  const bytes = Buffer.from(head + places.map(({ text }) => text).join(",") + tail);
  return { bytes, places, digest: hash("sha256", bytes) };
}

function withSettings({ bytes, digest, places }: PlainList, view: View, now: number) {
  const edits: Edit[] = [];
  for (const { tool, start, end } of places) {
    const standing = standingOf(tool, view, now);
    if (standing.granted_by === null && standing.restricted_by === null) continue;
    edits.push({ start, end, text: JSON.stringify(listedTool(tool, standing)) });
  }
  const { pieces, ownBytes } = splice(bytes, edits);
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const tag = hash("sha256", digest + edits.map(({ text }) => text).join(), "base64url");
  return { pieces, ownBytes, length, etag: `"${tag}"` };
}
