import type { Changes, LoadProject, Project } from "../project/project.js";
import { isolate, WorkerEnded } from "./isolate.js";

export const commandLimits = { seconds: 10, outputLength: 16_000 } as const;

export interface Command {
  command: string;
  project: Project;
}

export interface CommandResult {
  /** The exit code and both streams, for the model to read. */
  report: string;
  succeeded: boolean;
  changes?: Changes;
}

/** Runs a shell command on a copy of the project, which is all that it can reach. */
export async function runCommand(
  command: string,
  load: LoadProject,
  signal: AbortSignal,
): Promise<CommandResult> {
  try {
    const { seconds } = commandLimits;
    const task = async (): Promise<Command> => ({ command, project: await load() });
    return await isolate<CommandResult>("sandbox/shell-worker.js", task, { seconds, signal });
  } catch (error) {
    if (!(error instanceof WorkerEnded)) throw error;
    const report = `The command was ended because ${error.message}. No file was changed.`;
    return { report, succeeded: false };
  }
}
