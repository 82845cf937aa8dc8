import { batched } from "../database/batched.js";
import { every } from "../every.js";
import type { Builder } from "./builder.js";
import { unattended } from "./lease.js";
import { scopeOf, wakeSettled, type Scope } from "./wake.js";

const SWEEP_MS = 2000;

/** A run can die between parking its thread and looking for an answer that came meanwhile. */
const SWEEPS_BETWEEN_WAKES = 20;

/**
 * Keeps threads moving: events wake the waiting ones, and a sweep finds the runs and builds whose
 * job or worker was lost. Returns the function that stops it.
 */
export function supervise(builder: Builder): () => Promise<void> {
  const { database, feed, log, runs, builds } = builder;
  // Anything may have happened before this replica began to listen.
  let missedEvents = true;
  const noteMissed = () => void (missedEvents = true);

  const wake = batched<Scope, void>(async (scopes) => {
    const distinct = new Map(scopes.map((scope) => [JSON.stringify(scope), scope]));
    for (const scope of distinct.values()) await wakeSettled(builder, scope);
    return [];
  });
  const unsubscribe = feed.subscribe({
    event(event) {
      const scope = scopeOf(event);
      if (scope) wake(scope).catch(noteMissed);
    },
    reset: noteMissed,
  });

  let sweeps = 0;
  async function sweep(): Promise<void> {
    await runs.start();
    await builds.start();
    for (const id of await unattended(database, "threads")) runs.enqueue(id);
    for (const id of await unattended(database, "deployments")) builds.enqueue(id);
    if (!missedEvents && ++sweeps % SWEEPS_BETWEEN_WAKES !== 0) return;
    missedEvents = false;
    await wake({}).catch(noteMissed);
  }
  const stopSweeping = every(SWEEP_MS, "looking for unattended threads", log, sweep, 0);

  return () => {
    unsubscribe();
    return stopSweeping();
  };
}
