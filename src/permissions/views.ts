import { LRUCache } from "lru-cache";
import type { Grant } from "../contract/grants.js";
import { EVERY_WORKSPACE } from "../contract/names.js";
import type { Restriction } from "../contract/restrictions.js";
import { batched } from "../database/batched.js";
import type { EventLog } from "../events/change.js";
import type { StoredEvent } from "../events/stored.js";
import type { GrantTerms } from "../policy/grant-index.js";
import { readViews, type View } from "./read-views.js";

/** How many grants and restrictions stay in memory. A workspace itself counts as ten. */
const CAPACITY = 600_000;
const sizeOf = ({ grants, restrictions, inherited }: View) =>
  Math.min(CAPACITY, 10 + grants.size + restrictions.size + inherited.size);

/** A workspace's rules: at once if they are in memory, where the event log keeps them current. */
export type ViewOf = (workspace: string) => View | Promise<View>;

export function createViews({ database, feed }: EventLog): ViewOf {
  const cache = new LRUCache<string, View>({ maxSize: CAPACITY, sizeCalculation: sizeOf });

  feed.subscribe({
    event(event) {
      if (event.workspace === EVERY_WORKSPACE) {
        for (const view of cache.values()) apply(view, event);
        return;
      }
      const view = cache.peek(event.workspace);
      if (!view || !apply(view, event)) return;
      cache.delete(event.workspace); // Only setting it anew measures it again.
      cache.set(event.workspace, view);
    },
    reset: () => cache.clear(),
  });

  async function loadAll(workspaces: string[]): Promise<(View | undefined)[]> {
    const views = new Map(workspaces.map((workspace) => [workspace, cache.get(workspace)]));
    const missing = [...views.keys()].filter((workspace) => !views.get(workspace));
    // The follower can overtake a slow read, and will not tell the same events again.
    const heard: StoredEvent[] = [];
    let wasReset = false;
    const unsubscribe = feed.subscribe({
      event: (event) => heard.push(event),
      reset: () => (wasReset = true),
    });
    const loaded = await readViews(database, missing).finally(unsubscribe);
    for (const [workspace, view] of loaded) {
      for (const event of heard) {
        if (event.workspace === workspace || event.workspace === EVERY_WORKSPACE)
          apply(view, event);
      }
      if (!wasReset) cache.set(workspace, view);
      views.set(workspace, view);
    }
    return workspaces.map((workspace) => views.get(workspace));
  }

  const load = batched(loadAll as (workspaces: string[]) => Promise<View[]>);
  return (workspace) => cache.get(workspace) ?? load(workspace);
}

/** Returns whether the event changed the view. */
function apply(view: View, { id, type, workspace, data }: StoredEvent): boolean {
  if (id <= view.version) return false;
  const restrictions = workspace === EVERY_WORKSPACE ? view.inherited : view.restrictions;
  const { key, decision } = data as Restriction;
  if (type === "grant.created") view.grants.put(termsOf(data as GrantEvent));
  else if (type === "grant.revoked") view.grants.remove(termsOf(data as GrantEvent));
  else if (type === "restriction.set") restrictions.set(key, decision);
  else if (type === "restriction.removed") restrictions.delete(key);
  else return false;
  view.version = id;
  view.state = Symbol();
  return true;
}

export type GrantEvent = Grant & { fingerprint: string | null };

const termsOf = (grant: GrantEvent): GrantTerms => ({
  ...grant,
  expires_at: grant.expires_at === null ? null : Date.parse(grant.expires_at),
});
