import { setImmediate as nextTurn } from "node:timers/promises";
import type { EventLog } from "../events/change.js";

export type TakeTurn = (workspace: string | undefined, work: () => void) => void;

/**
 * Runs heavy work one piece to a turn of the event loop, taking the workspaces in rotation. So a
 * small request waits for one large one at most, however many of those another workspace sends.
 */
export function createTurns(giveWay: EventLog["giveWay"]): TakeTurn {
  const queues = new Map<string | undefined, (() => void)[]>();
  let running = false;

  async function runAll(): Promise<void> {
    running = true;
    await nextTurn();
    // A workspace that is put back goes to the end, and the loop comes to it again.
    for (const [workspace, queue] of queues) {
      const start = performance.now();
      const work = queue.shift();
      queues.delete(workspace);
      if (queue.length > 0) queues.set(workspace, queue);
      work?.();
      await nextTurn();
      await giveWay(performance.now() - start);
    }
    running = false;
  }

  return (workspace, work) => {
    const queue = queues.get(workspace);
    if (queue) queue.push(work);
    else queues.set(workspace, [work]);
    if (!running) void runAll();
  };
}
