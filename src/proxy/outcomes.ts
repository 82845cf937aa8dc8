import { setTimeout as sleep } from "node:timers/promises";
import type { Allowed } from "../client/index.js";
import { type Fields, fieldsOf, type Response } from "./jsonrpc.js";

/** The client gets its result after this long, even if the ledger has not got it yet. */
const PATIENCE_MS = 100;

export type Outcomes = ReturnType<typeof createOutcomes>;

/** Reports to the ledger how released calls ended. */
export function createOutcomes() {
  const reports = new Set<Promise<unknown>>();
  const tasks = new Map<unknown, Allowed>();

  async function report(allowed: Allowed, error?: string): Promise<void> {
    const sent = allowed.report(error === undefined ? undefined : { error });
    reports.add(sent);
    await Promise.race([sent.then(() => reports.delete(sent)), sleep(PATIENCE_MS)]);
  }

  async function endTask(taskId: unknown, error?: string): Promise<void> {
    const allowed = tasks.get(taskId);
    tasks.delete(taskId);
    if (allowed) await report(allowed, error);
  }

  async function noteStatus({ taskId, status, statusMessage, ...ending }: Fields = {}) {
    if (status === "completed") await endTask(taskId, errorIn(ending));
    if (status === "failed" || status === "cancelled") {
      const why =
        typeof statusMessage === "string" ? statusMessage : `The task ended as ${status}.`;
      await endTask(taskId, errorIn(ending) ?? why);
    }
  }

  return {
    report,
    noteStatus,

    /** Takes the upstream's answer to a call. If that is a task, its outcome comes later. */
    async settle(allowed: Allowed, response: Response): Promise<void> {
      const result = fieldsOf(response.result);
      const task = result.resultType === "task" ? result : fieldsOf(result.task);
      if (task.taskId === undefined) return report(allowed, errorIn(response));
      tasks.set(task.taskId, allowed);
      await noteStatus(task);
    },

    /** Takes the upstream's answer to the client's question about a task. */
    async noteAnswer(method: string, taskId: unknown, response: Response): Promise<void> {
      if (method === "tasks/result") await endTask(taskId, errorIn(response));
      else await noteStatus(fieldsOf(response.result));
    },

    flush: () => Promise.all(reports),
  };
}

function errorIn({ result, error }: Pick<Response, "result" | "error">): string | undefined {
  if (error) return String(fieldsOf(error).message);
  const { isError, content } = fieldsOf(result);
  if (isError !== true) return undefined;
  const texts = [content].flat().map((block) => fieldsOf(block).text);
  return texts.filter((text) => typeof text === "string").join("\n") || "The tool failed.";
}
