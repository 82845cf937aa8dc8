import pLimit, { type LimitFunction } from "p-limit";
import { Problem } from "../contract/problem.js";
import type { EventLog } from "../events/change.js";
import type { App } from "./instance.js";

declare module "fastify" {
  interface FastifyRequest {
    /** Lets the workspace's next request start, though this one is not finished. */
    leaveLane: (() => void) | undefined;
  }
}

/** Half of the pool's connections. */
const READS_AT_ONCE = 5;
/** Changes commit one at a time, but most then wait out a lease, which holds nobody up. */
const CHANGES_AT_ONCE = 32;
const MOST_WAITING = 2000;
const LONGEST_WAIT_MS = 10_000;

/**
 * Limits how many of one workspace's requests work on the database at once. Without this, a bulk
 * import of grants would put every other workspace's approvals at the back of its queue.
 */
export function keepToLanes(app: App, giveWay: EventLog["giveWay"]): void {
  const [reads, changes] = [createLanes(READS_AT_ONCE), createLanes(CHANGES_AT_ONCE)];
  app.decorateRequest("leaveLane");

  app.addHook("onRoute", (route) => {
    // The hot routes use no database, or share their statements.
    if (!route.url.startsWith("/assistant/") || route.config?.hot) return;
    const enter = route.method === "GET" || route.method === "HEAD" ? reads : changes;
    const { handler } = route;
    route.handler = async function (request, reply) {
      request.leaveLane = await enter(request.claim.workspace);
      const start = performance.now();
      try {
        return await handler.call(this, request, reply);
      } finally {
        void giveWay(enter === reads ? performance.now() - start : 0).then(request.leaveLane);
      }
    };
  });
}

const overloaded = () =>
  new Problem("overloaded", "This workspace has too many requests under way. Try again shortly.");

/** Gives a function that waits for a place in a workspace's lane, and then gives the way out. */
export function createLanes(width: number): (workspace: string | undefined) => Promise<() => void> {
  const lanes = new Map<string | undefined, { limit: LimitFunction; requests: number }>();

  return (workspace) =>
    new Promise((resolve, reject) => {
      const lane = lanes.get(workspace) ?? { limit: pLimit(width), requests: 0 };
      if (lane.requests >= MOST_WAITING) throw overloaded();
      lanes.set(workspace, lane);
      lane.requests += 1;

      const deadline = performance.now() + LONGEST_WAIT_MS;
      void lane.limit(async () => {
        if (performance.now() > deadline) reject(overloaded());
        else await new Promise<void>((leave) => resolve(leave));
        if (--lane.requests === 0) lanes.delete(workspace);
      });
    });
}
