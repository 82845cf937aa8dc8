import { threadLimits } from "../../contract/threads.js";
import { clip } from "../clip.js";
import { mebibytes, type Project } from "../project/project.js";
import { answerTask } from "../sandbox/answer-task.js";
import type { BuildResult, Site } from "./build.js";
import { bundle, checkSyntax } from "./bundle.js";
import { NEEDS_COMPILING, readPage, writePage } from "./page.js";
import { BuildError, PUBLIC, type Sources } from "./sources.js";

const SITE_BYTES = 2 * threadLimits.projectBytes;
const ERROR_LENGTH = 4000;

/** Hidden files, notes and settings: whoever publishes an app does not mean to publish these. */
const PRIVATE = /(^|\/)(\.|(package(-lock)?|tsconfig[^/]*)\.json$)|^[^/]*\.md$/i;

answerTask<Project, BuildResult>(async (project) => {
  const sources: Sources = new Map();
  for (const [path, content] of project) if (content) sources.set(path, content);
  try {
    return { site: await buildSite(sources) };
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    return { error: clip(error.message, ERROR_LENGTH) };
  }
});

async function buildSite(sources: Sources): Promise<Site> {
  if (!sources.has("index.html")) {
    throw new BuildError("The project has no index.html at its root, where an app starts.");
  }
  const site = servedAsWritten(sources);
  const pages = [...site.keys()]
    .filter((path) => path.endsWith(".html") && sources.has(path))
    .map((path) => readPage(sources, path));

  for (const path of new Set(pages.flatMap((page) => page.classicScripts))) {
    await checkSyntax(path, sources.get(path) ?? "");
  }
  const entries = new Set(pages.flatMap((page) => page.entries.map(({ source }) => source)));
  const { site: bundles, bundled } = await bundle(sources, [...entries]);
  for (const [path, content] of bundles) site.set(path, content);
  for (const page of pages) site.set(page.path, writePage(page, bundled));

  if ([...site.values()].reduce((bytes, { length }) => bytes + length, 0) > SITE_BYTES) {
    throw new BuildError(`The built app passes its limit of ${mebibytes(SITE_BYTES)}.`);
  }
  return site;
}

function servedAsWritten(sources: Sources): Site {
  const site: Site = new Map();
  for (const [path, content] of sources) {
    if (PRIVATE.test(path) || NEEDS_COMPILING.test(path)) continue;
    site.set(path, content);
    const fromRoot = path.slice(PUBLIC.length);
    if (path.startsWith(PUBLIC) && !sources.has(fromRoot)) site.set(fromRoot, content);
  }
  return site;
}
