import { v7 as uuid } from "uuid";
import type { Principal } from "../access/principal.js";
import { invalidField, Problem } from "../contract/problem.js";
import { threadLimits, type NewThread, type PromptRequest, type Run } from "../contract/threads.js";
import type { Change } from "../events/change.js";
import { storeGrant } from "../permissions/grants.js";
import { grantedByPrompt } from "./agent/tools.js";
import { requireModel, type Builder } from "./builder.js";
import { addMessage, becomes, ownedBy, ownThread, stateOf, threadUrl } from "./thread.js";

const TITLE_LENGTH = 60;

export async function createThread(
  builder: Builder,
  by: Principal,
  { prompt }: PromptRequest,
): Promise<NewThread> {
  const { thread_id, run_id } = await startRun(builder, by, prompt, async ({ tx, now }) => {
    const id = uuid();
    const title = JSON.stringify(titleOf(prompt));
    const data = { id, ...ownedBy(by), title, status: "idle", run_id: "", updated_at: now };
    await tx.thread.createMany({ data });
    return id;
  });
  return { thread_id, run_id, url: threadUrl(builder, thread_id) };
}

export async function sendMessage(
  builder: Builder,
  by: Principal,
  id: string,
  { prompt }: PromptRequest,
): Promise<Run> {
  const { run_id } = await startRun(builder, by, prompt, async ({ tx }) => {
    const thread = await ownThread(tx, by, id);
    const { status } = await stateOf(tx, thread);
    if (status === "running") throw new Problem("conflict", "The agent is still replying");
    if (status === "waiting") throw new Problem("conflict", "The agent is waiting on a tool call");
    if (thread.length >= threadLimits.messages) {
      const detail = `The thread has reached its limit of ${threadLimits.messages} messages. Start a new one.`;
      throw new Problem("conflict", detail);
    }
    return thread.id;
  });
  return { run_id };
}

/** Changes run one at a time, so of two prompts for an idle thread the second finds it running. */
async function startRun(
  builder: Builder,
  by: Principal,
  prompt: string,
  idleThread: (change: Change) => Promise<string>,
) {
  requireModel(builder);
  if (prompt.trim() === "") throw invalidField("/prompt", "is blank: say what to build");
  const run_id = uuid();

  const thread_id = await builder.changeEverywhere(async (change) => {
    const id = await idleThread(change);
    const running = await change.tx.thread.count({ where: { ...ownedBy(by), status: "running" } });
    if (running >= threadLimits.runningThreads) {
      const detail = `An account has a limit of ${threadLimits.runningThreads} runs at once. Wait for one to end, or stop it.`;
      throw new Problem("limit_reached", detail);
    }
    const run = { ...becomes("running"), run_id, steps: 0 };
    await addMessage(change.tx, id, { role: "user", text: prompt }, run);
    for (const key of grantedByPrompt) {
      const grant = { key, thread_id: id, user: by.user ?? undefined };
      await storeGrant(change, builder.catalog, by, grant);
    }
    return id;
  });
  builder.runs.enqueue(thread_id);
  return { thread_id, run_id };
}

function titleOf(prompt: string): string {
  const line = prompt.trim().replace(/\s+/g, " ");
  if (line.length <= TITLE_LENGTH) return line;
  const last = new Intl.Segmenter().segment(line).containing(TITLE_LENGTH - 1);
  return `${line.slice(0, last?.index).trimEnd()}…`;
}
