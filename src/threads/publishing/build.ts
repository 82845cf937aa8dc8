import type { LoadProject } from "../project/project.js";
import { isolate, WorkerEnded } from "../sandbox/isolate.js";

const BUILD_SECONDS = 60;

/** What an app's host serves, by path. */
export type Site = Map<string, Uint8Array>;

export type BuildResult = { site: Site } | { error: string };

/** Builds a project into a site, from the project's own files and React alone. */
export async function build(load: LoadProject, signal: AbortSignal): Promise<BuildResult> {
  try {
    const bounds = { seconds: BUILD_SECONDS, signal };
    return await isolate<BuildResult>("publishing/build-worker.js", load, bounds);
  } catch (error) {
    if (!(error instanceof WorkerEnded)) throw error;
    return { error: `The build was ended because ${error.message}.` };
  }
}
