import { setTimeout as sleep } from "node:timers/promises";
import { violations } from "./check.js";
import { adminOf, must } from "./send.js";

const CATCH_UP_MS = 30_000;

/** Ends the traffic, reads back what is stored, and holds the history against it. */
export async function audit({ replicas }, { history, followers, finish }) {
  const { failures, workspaces } = await finish();
  const stored = await readStored(replicas[0].url, workspaces);

  const behind = ({ ids }) => ids.at(-1) !== stored.events.at(-1).id;
  const deadline = performance.now() + CATCH_UP_MS;
  while (followers.some(behind) && performance.now() < deadline) await sleep(50);
  const followed = followers.map(({ ids }) => ids);

  return {
    counts: {
      requests: history.length,
      calls: stored.calls.size,
      releases: new Set(history.filter((e) => e.call && e.decision === "allow").map((e) => e.call))
        .size,
      revocations: history.filter(({ takes, status }) => takes && status && status < 300).length,
      events: stored.events.length,
    },
    violations: [
      ...violations(history, { ...stored, followed }),
      ...failures,
      ...replicas.flatMap(({ errors }) => errors.slice(0, 3)),
    ],
  };
}

async function readStored(url, workspaces) {
  async function* list(workspace, name) {
    for (let cursor = ""; cursor !== null;) {
      const route = `GET /assistant/${name}/?limit=1000${cursor && `&cursor=${cursor}`}`;
      const page = await must(url, adminOf(workspace), route);
      yield* page[name];
      cursor = page[name].length > 0 ? page.next_cursor : null;
    }
  }

  const stored = { calls: new Map(), permissions: new Set(), events: [] };
  for (const workspace of workspaces) {
    for await (const call of list(workspace, "calls")) {
      stored.calls.set(call.tool_call_id, call.status);
    }
    for await (const grant of list(workspace, "grants")) stored.permissions.add(grant.thread_id);
  }
  for await (const { id, type, data } of list("*", "events")) {
    stored.events.push({ id, type, about: data.thread_id ?? data.name });
  }
  return stored;
}
