import { Worker } from "node:worker_threads";

/** The server ends a worker first, and so can say why. */
const GRACE_SECONDS = 1;

/** The worker's side of `isolate`, which gives the time limit as the process's one argument. */
export function answerTask<Task, Answer>(work: (task: Task) => Promise<Answer>): void {
  endAfter(Number(process.argv[2]) + GRACE_SECONDS);
  process.once("disconnect", () => process.exit());
  process.once("message", (task: Task) => void work(task).then((answer) => process.send?.(answer)));
}

/** A server that was killed ends nothing, and a busy loop hears no event: hence another thread. */
function endAfter(seconds: number): void {
  const timer = `setTimeout(() => process.kill(process.pid, "SIGKILL"), ${seconds * 1000})`;
  new Worker(timer, { eval: true }).unref();
}
