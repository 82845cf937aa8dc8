import { isUtf8 } from "node:buffer";
import type { Call } from "../../contract/calls.js";
import { Problem } from "../../contract/problem.js";
import type { Transaction } from "../../database/open.js";
import { clip } from "../clip.js";
import { listDirectory, loadProject, readBytes, toRemove, toWrite } from "../project/files.js";
import { asText, type Changes } from "../project/project.js";
import { build } from "../publishing/build.js";
import { runCommand } from "../sandbox/run-command.js";
import type { AgentToolName } from "./tools.js";

/** The most of one result that the model is shown. A command can read the rest of a long file. */
const RESULT_LENGTH = 60_000;

export interface Result {
  output: string;
  failed?: boolean;
  /** Not yet stored: they are committed with the output, and only by the run's rightful worker. */
  changes?: Changes;
}

interface Context {
  db: Transaction;
  call: Call;
  signal: AbortSignal;
}

/** The ledger has checked each tool's input against its schema, so a tool has the ones it reads. */
type Input = Record<"path" | "content" | "old_text" | "new_text" | "command", string>;

const tools: Record<AgentToolName, (context: Context, input: Input) => Promise<Result>> = {
  async project_list({ db, call }, { path }) {
    const entries = await listDirectory(db, call.thread_id, path);
    const names = entries.map(({ name, type }) => (type === "directory" ? `${name}/` : name));
    return { output: names.join("\n") || "The directory is empty." };
  },

  async project_read({ db, call }, { path }) {
    return { output: asText(await readBytes(db, call.thread_id, path)) || "[The file is empty.]" };
  },

  async project_check({ db, call, signal }) {
    const built = await build(() => loadProject(db, call.thread_id), signal);
    return { output: "error" in built ? `The build failed.\n${built.error}` : "The app builds." };
  },

  async project_write({ db, call }, { path, content }) {
    return { output: `Wrote ${path}.`, changes: await toWrite(db, call.thread_id, path, content) };
  },

  async project_edit({ db, call }, { path, old_text, new_text }) {
    const bytes = await readBytes(db, call.thread_id, path);
    if (!isUtf8(bytes)) return { output: `${path} is not UTF-8 text.`, failed: true };
    const text = asText(bytes);
    const at = text.indexOf(old_text);
    if (at === -1) {
      return {
        output: `old_text is not in ${path}. Read the file, and copy it exactly.`,
        failed: true,
      };
    }
    if (at !== text.lastIndexOf(old_text)) {
      const output = `old_text is in ${path} more than once. Include more of the text around it.`;
      return { output, failed: true };
    }
    const edited = text.slice(0, at) + new_text + text.slice(at + old_text.length);
    return { output: `Edited ${path}.`, changes: await toWrite(db, call.thread_id, path, edited) };
  },

  async project_delete({ db, call }, { path }) {
    return { output: `Deleted ${path}.`, changes: await toRemove(db, call.thread_id, path) };
  },

  async project_run({ db, call, signal }, { command }) {
    const load = () => loadProject(db, call.thread_id);
    const { report, succeeded, changes } = await runCommand(command, load, signal);
    return { output: report, failed: !succeeded, changes };
  },

  ask_user: ({ call }) => Promise.resolve({ output: JSON.stringify({ answers: call.answers }) }),
};

/** Runs a call that the ledger has released. */
export async function execute(context: Context, input: unknown): Promise<Result> {
  const result = await tools[context.call.tool as AgentToolName](context, input as Input).catch(
    asFailure,
  );
  return { ...result, output: clip(result.output, RESULT_LENGTH) };
}

/** What the model did wrong is the model's to read. Any other error is ours. */
export function asFailure(error: unknown): Result {
  if (!(error instanceof Problem) || error.status >= 500) throw error;
  return { output: error.message, failed: true };
}
