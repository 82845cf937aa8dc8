/**
 * Runs heavy work one piece to a turn of the event loop, taking the workspaces in rotation. So a
 * small request waits for one large one at most, however many of those another workspace sends.
 */
export function createTurns(): (workspace: string | undefined, work: () => void) => void {
  const queues = new Map<string | undefined, (() => void)[]>();

  function runNext(): void {
    const [first] = queues;
    if (!first) return;
    const [workspace, queue] = first;
    const work = queue.shift();
    queues.delete(workspace);
    if (queue.length > 0) queues.set(workspace, queue);
    if (queues.size > 0) setImmediate(runNext);
    work?.();
  }

  return (workspace, work) => {
    if (queues.size === 0) setImmediate(runNext);
    const queue = queues.get(workspace);
    if (queue) queue.push(work);
    else queues.set(workspace, [work]);
  };
}
