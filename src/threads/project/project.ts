import { Problem } from "../../contract/problem.js";
import { threadLimits } from "../../contract/threads.js";

/** A file's bytes, or null for a directory. */
export type Content = Uint8Array | null;

/** Files and directories by path. Every directory above an entry is an entry too. */
export type Project = Map<string, Content>;

export type LoadProject = () => Promise<Project>;

/** What one tool call does to a project. Removals come first. */
export interface Changes {
  removed: string[];
  written: Project;
}

export function changesBetween(before: Project, after: Project): Changes {
  return {
    removed: [...before.keys()].filter((path) => !after.has(path)),
    written: new Map([...after].filter(([path, content]) => !same(before.get(path), content))),
  };
}

const same = (a: Content | undefined, b: Content) =>
  a && b ? Buffer.compare(a, b) === 0 : a === b;

export const mebibytes = (bytes: number): string => `${bytes / 1024 / 1024} MiB`;

export function checkFileSize(path: string, content: Content): void {
  if (content && content.length > threadLimits.fileBytes) {
    const limit = mebibytes(threadLimits.fileBytes);
    throw tooLarge(
      `${path} would be ${content.length} bytes, and the limit on a file is ${limit}.`,
    );
  }
}

export function checkProjectSize({ entries, bytes }: { entries: number; bytes: number }): void {
  if (entries > threadLimits.projectEntries) {
    const limit = threadLimits.projectEntries;
    throw tooLarge(`The project would pass its limit of ${limit} files and directories.`);
  }
  if (bytes > threadLimits.projectBytes) {
    throw tooLarge(`The project would pass its limit of ${mebibytes(threadLimits.projectBytes)}.`);
  }
}

const tooLarge = (detail: string) => new Problem("limit_reached", detail);

// The mark stays, so that reading a file and writing it back changes nothing.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export const asText = (content: Uint8Array): string => utf8.decode(content);
