import { stringify as canonicalJson } from "safe-stable-stringify";
import type { Assent, Call, Event, Grant } from "./client/index.js";

/**
 * The grants that stood behind a call when it was released. The ledger has only their key, so this
 * replays the events, which outlive a grant. Empty if the credential may not read those.
 */
export async function grantsBehind(assent: Assent, call: Call): Promise<Grant[]> {
  const { reason, key, released_at: then } = call;
  if ((reason !== "tool_grant" && reason !== "family_grant") || !key || !then) return [];
  const { role } = await assent.me();
  if (role !== "admin" && role !== "viewer") return [];

  const standing = new Map<string, Grant>();
  for await (const { type, at, data } of settingsEvents(assent)) {
    if (at > then) break;
    const grant = data as Grant;
    if (type === "grant.created" && grant.key === key) standing.set(grant.id, grant);
    if (type === "grant.revoked") standing.delete(grant.id);
  }
  // Retention can remove the event of a grant that still stands.
  for await (const grant of assent.grants.all({ key, limit: 1000 })) {
    if (grant.created_at <= then) standing.set(grant.id, grant);
  }
  return [...standing.values()].filter((grant) => covers(grant, call, then));
}

async function* settingsEvents(assent: Assent): AsyncGenerator<Event> {
  let after: string | undefined;
  for (;;) {
    const page = await assent.events.list({ about: "settings", after, limit: 1000 });
    if (page.events.length === 0) return;
    yield* page.events;
    after = page.next_cursor;
  }
}

const covers = ({ expires_at, thread_id, user, where }: Grant, call: Call, then: string) =>
  (expires_at === null || expires_at > then) &&
  (thread_id === null || thread_id === call.thread_id) &&
  (user === null || user === call.user) &&
  Object.entries(where ?? {}).every(
    ([name, value]) => canonicalJson(call.input[name]) === canonicalJson(value),
  );
