import { isDeepStrictEqual } from "node:util";

/** Keeps things for a later request, each under a JSON value, and gives each out once at most. */
export function createShelf<Item>(seconds: number) {
  const entries = new Set<{ key: unknown; item: Item }>();
  return {
    put(key: unknown, item: Item): void {
      const entry = { key, item };
      entries.add(entry);
      setTimeout(() => entries.delete(entry), seconds * 1000).unref();
    },

    /** The oldest under this key. */
    take(key: unknown): Item | undefined {
      for (const entry of entries) {
        if (!isDeepStrictEqual(entry.key, key)) continue;
        entries.delete(entry);
        return entry.item;
      }
      return undefined;
    },

    takeAll(): Item[] {
      const items = [...entries].map(({ item }) => item);
      entries.clear();
      return items;
    },
  };
}
