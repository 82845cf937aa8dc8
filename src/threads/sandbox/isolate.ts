import { fork, type Serializable } from "node:child_process";
import pLimit from "p-limit";
import { packagePath } from "../../package-path.js";

const HEAP_MEBIBYTES = 256;

const whenFree = pLimit(4);

/** The worker passed a limit and was ended. The message completes "It was ended because ...". */
export class WorkerEnded extends Error {}

interface Bounds {
  seconds: number;
  signal: AbortSignal;
}

/**
 * Gives one task to a new process that runs `dist/threads/<worker>`, and resolves with its answer.
 * The task holds a whole project, so it is loaded only when its turn has come.
 *
 * A process rather than a thread: a thread that overruns its heap in one large allocation aborts
 * the whole server.
 */
export function isolate<Answer>(
  worker: string,
  loadTask: () => Promise<Serializable>,
  { seconds, signal }: Bounds,
) {
  return whenFree(async () => {
    signal.throwIfAborted();
    const task = await loadTask();
    const started = performance.now();
    const child = fork(packagePath(`dist/threads/${worker}`), [String(seconds)], {
      env: {},
      execArgv: [`--max-old-space-size=${HEAP_MEBIBYTES}`],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      timeout: seconds * 1000,
      killSignal: "SIGKILL",
      signal,
    });
    return new Promise<Answer>((resolve, reject) => {
      child.on("error", reject);
      child.once("message", resolve);
      child.once("close", () => {
        const late = child.killed || performance.now() - started > seconds * 1000;
        const cause = late
          ? `it passed the time limit of ${seconds} seconds`
          : `it crashed, or passed the memory limit of ${HEAP_MEBIBYTES} MiB`;
        reject(new WorkerEnded(cause));
      });
      // A failure to send shows as the process closing.
      child.send(task, () => {});
    }).finally(() => child.kill("SIGKILL"));
  });
}
