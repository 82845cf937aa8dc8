import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../text.js";

const CATALOG_FILE = /\.(ya?ml|json)$/i;

/**
 * The files that `paths` name, each once. A folder gives its YAML and JSON files at any depth, in
 * order of name. Hidden entries are left out: editors keep drafts in them, and Kubernetes a second
 * copy of a mounted folder.
 */
export async function findFiles(
  paths: readonly string[],
): Promise<{ files: string[]; problems: string[] }> {
  const files: string[] = [];
  const problems: string[] = [];
  const counts = new Map<string, number>();

  /** Gives the number of catalogue files at or under `path`. */
  async function visit(path: string, named: boolean): Promise<number> {
    const real = await realpath(path);
    const known = counts.get(real);
    if (known !== undefined) return known;

    if (!(await stat(real)).isDirectory()) {
      if (!named && !CATALOG_FILE.test(path)) return 0;
      files.push(path);
      counts.set(real, 1);
      return 1;
    }
    counts.set(real, 0);
    let count = 0;
    for (const name of (await readdir(path)).sort()) {
      if (!name.startsWith(".")) count += await visit(join(path, name), false);
    }
    counts.set(real, count);
    return count;
  }

  for (const path of paths) {
    try {
      if ((await visit(path, true)) === 0)
        problems.push(`${path}: has no .yaml, .yml or .json file`);
    } catch (error) {
      problems.push(describeFileError(path, error));
    }
  }
  return { files, problems };
}

export function describeFileError(path: string, error: unknown): string {
  const { code, path: failed = path } = error as NodeJS.ErrnoException;
  if (code === "ENOENT")
    return `${failed === path ? path : `${path}: ${failed}`}: no such file or folder`;
  if (code === "EISDIR") return `${path}: is a folder, and not a file`;
  return `${path}: cannot be read: ${messageOf(error)}`;
}
