import { messageOf } from "../text.js";
import { assemble, type PlacedEntry } from "./build.js";
import { checkFileFormat } from "./check-format.js";
import { readDocuments } from "./documents.js";
import { findFiles } from "./files.js";
import { asList, asObject } from "./json.js";
import { formatPath } from "./problem.js";

import type { Catalog, ToolEntry } from "./tool.js";

/**
 * Reads files and folders into the registry, with the `builtIn` tools last. Any problem rejects
 * the whole catalogue, by an error whose message lists them all.
 */
export async function loadCatalog(
  paths: readonly string[],
  builtIn: readonly ToolEntry[] = [],
): Promise<Catalog> {
  const { files, problems } = await findFiles(paths);
  const entries: PlacedEntry[] = [];
  for (const file of files) {
    try {
      for (const entry of await readEntries(file, problems)) entries.push(entry);
    } catch (error) {
      problems.push(messageOf(error));
    }
  }

  // Every questions tool takes the same input, so the catalogue's own can stand in for a built-in.
  const asking = entries.map(({ value }) => asObject(value)).filter(({ questions }) => questions);
  const added = builtIn
    .filter((tool) => !(tool.questions && asking.some(({ name }) => name === tool.name)))
    .map((value) => ({ value, place: () => "the app builder's tools" }));

  return assemble([...entries, ...added], problems);
}

/** The registry of entries that come from no file, under the same checks. */
export function buildCatalog(entries: readonly ToolEntry[]): Catalog {
  return assemble(entries.map((value, index) => ({ value, place: () => `tools[${index}]` })));
}

async function readEntries(file: string, problems: string[]): Promise<PlacedEntry[]> {
  const documents = await readDocuments(file);
  if (documents.length === 0) problems.push(`${file}:1: is empty, and must hold a list \`tools\``);

  return documents.flatMap(({ value, place }) => {
    for (const { path, message } of checkFileFormat(value)) {
      const problem =
        path.length > 0 ? `${formatPath(path)} ${message}` : "must hold `tools: [...]`";
      problems.push(`${place(path)}: ${problem}`);
    }
    return asList(asObject(value).tools).map((entry, index): PlacedEntry => {
      return { value: entry, place: (path) => place(["tools", index, ...path]) };
    });
  });
}
