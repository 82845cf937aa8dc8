import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Catalog } from "../catalog/tool.js";
import type { ToolList, ToolQuery } from "../contract/tools.js";
import { listedTool, standingOf } from "./describe-tool.js";
import type { View } from "./read-views.js";

export interface SerialisedList {
  body: Buffer;
  etag: string;
}

interface Entry extends SerialisedList {
  state: symbol;
  /** When a grant's expiry next changes the list. */
  until: number;
}

/** Serialises a workspace's tool list once for each state of its rules. */
export function createToolLists({ tools }: Catalog) {
  const cache = new LRUCache<string, Entry>({
    maxSize: 64 * 1024 * 1024,
    sizeCalculation: ({ body }, key) => body.length + key.length + 500,
  });

  return (workspace: string, view: View, { area, parent }: ToolQuery): SerialisedList => {
    const key = JSON.stringify([workspace, area, parent]);
    const now = Date.now();
    const cached = cache.get(key);
    if (cached?.state === view.state && now < cached.until) return cached;

    const list: ToolList = {
      tools: tools
        .filter((tool) => area === undefined || tool.area === area)
        .filter((tool) => parent === undefined || tool.parent === parent)
        .map((tool) => listedTool(tool, standingOf(tool, view, now))),
    };
    const body = Buffer.from(JSON.stringify(list));
    const etag = `"${hash("sha256", body, "base64url")}"`;
    const entry = { body, etag, state: view.state, until: view.grants.nextStandingExpiry(now) };
    cache.set(key, entry);
    return entry;
  };
}
