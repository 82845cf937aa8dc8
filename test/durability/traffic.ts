import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { unique } from "../support/server.ts";
import { readEvents, sendGrant, sendSubmit } from "./requests.ts";
import { newCall, readAll, resolve } from "../support/api.ts";

const WORKERS = 8;
const PROGRESS = ["pending", "approved", "released", "succeeded"];

/**
 * Keeps these servers busy, each an admin's agent for the same workspace, and notes all that they
 * acknowledge. A request that fails may or may not have taken effect, so it is left as it is.
 */
export function startTraffic(agents) {
  const calls = [];
  const grants = new Map();
  const unexpected = [];
  let turn = 0;
  let acknowledged = 0;
  let stopped = false;

  async function send(request) {
    const { ok, status, body } = await request(agents[turn++ % agents.length]);
    if (!ok && status !== 503) unexpected.push(body);
    if (!ok) throw new Error(body.code);
    acknowledged += 1;
    return body;
  }

  async function attempt(call) {
    const attempt_id = unique("attempt");
    const body = await send((agent) => sendSubmit(agent, call.request, { attempt_id }));
    if (body.decision === "allow")
      Object.assign(call, { allows: call.allows + 1, reached: "released" });
    return body;
  }

  async function runCall(tool) {
    const call = { request: newCall(tool), allows: 0, reached: undefined };
    calls.push(call);
    const { decision, call: stored } = await attempt(call);
    if (decision === "ask") {
      call.reached = "pending";
      await send((agent) => resolve(agent, stored.id, "approve"));
      call.reached = "approved";
      await Promise.allSettled([attempt(call), attempt(call), attempt(call)]);
    }
    if (call.allows === 0) return;
    await send((agent) =>
      agent.post(`/assistant/calls/${stored.id}/outcome`).send({ status: "succeeded" }),
    );
    call.reached = "succeeded";
  }

  async function changeGrants() {
    const [kept, dropped] = await Promise.all(
      [1, 2].map(() => send((agent) => sendGrant(agent, { thread_id: unique("thread") }))),
    );
    grants.set(kept.id, true);
    await send((agent) => agent.delete(`/assistant/grants/${dropped.id}`));
    grants.set(dropped.id, false);
  }

  const jobs = [() => runCall("wipe"), () => runCall("list"), () => runCall("wipe"), changeGrants];
  const workers = Array.from({ length: WORKERS }, async (_, index) => {
    while (!stopped) await jobs[index % jobs.length]().catch(() => sleep(100));
  });

  return {
    /** Resolves once this many more requests have been acknowledged. */
    async progress(more = 150) {
      const goal = acknowledged + more;
      await expect.poll(() => acknowledged, { interval: 7 }).toBeGreaterThan(goal);
    },

    /** Stops, and holds what is stored against what was acknowledged. */
    async verify() {
      stopped = true;
      await Promise.all(workers);
      const [stored, events, liveGrants] = await Promise.all([
        readAll(agents[0], "calls"),
        readEvents(agents[0]),
        readAll(agents[0], "grants"),
      ]);
      const statusOf = new Map(stored.map((call) => [call.tool_call_id, call.status]));
      const rank = (status) => PROGRESS.indexOf(status);
      const lost = calls.filter(
        ({ request, reached }) => rank(statusOf.get(request.tool_call_id)) < rank(reached),
      );
      const live = new Set(liveGrants.map(({ id }) => id));

      expect(unexpected).toEqual([]);
      expect(lost).toEqual([]);
      expect([...grants].filter(([id, kept]) => live.has(id) !== kept)).toEqual([]);

      const asked = stored.filter(({ tool }) => tool === "wipe");
      const count = (type) => events.filter((event) => event.type === type).length;
      expect(events.at(-1).id - events[0].id + 1).toBe(events.length);
      expect(count("call.pending")).toBe(asked.length);
      expect(count("call.resolved")).toBe(
        asked.filter(({ status }) => status !== "pending").length,
      );
      expect(count("grant.created") - count("grant.revoked")).toBe(live.size);

      // A runtime that lost track tries again, as a new execution.
      for (let from = 0; from < calls.length; from += 100) {
        await Promise.all(calls.slice(from, from + 100).map(attempt));
      }
      expect(calls.filter(({ allows }) => allows > 1)).toEqual([]);
    },
  };
}
