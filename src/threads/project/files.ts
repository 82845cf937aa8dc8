import { posix } from "node:path";
import { Problem } from "../../contract/problem.js";
import type { Directory } from "../../contract/threads.js";
import type { Transaction } from "../../database/open.js";
import { ancestors, projectPath, ROOT } from "./paths.js";
import { checkFileSize, checkProjectSize, type Changes, type Project } from "./project.js";

/** A file's bytes, null for a directory, or undefined if the path names nothing. */
async function find(db: Transaction, thread_id: string, path: string) {
  if (path === ROOT) return null;
  const where = { thread_id_path: { thread_id, path } };
  return (await db.threadFile.findUnique({ where, select: { content: true } }))?.content;
}

const missing = (what: string, path: string) =>
  new Problem("not_found", `The project has no ${what} ${path}.`);

const wrongKind = (path: string, is: string, not: string) =>
  new Problem("invalid_request", `${path} is a ${is}, not a ${not}.`, [
    { pointer: "/path", detail: `path must name a ${not}.` },
  ]);

export async function listDirectory(db: Transaction, thread_id: string, given = ROOT) {
  const path = projectPath(given);
  const content = await find(db, thread_id, path);
  if (content === undefined) throw missing("directory", path);
  if (content !== null) throw wrongKind(path, "file", "directory");
  return db.$queryRaw<Directory["entries"]>`
    SELECT regexp_replace(path, '^.*/', '') AS name,
      CASE WHEN content IS NULL THEN 'directory' ELSE 'file' END AS type
    FROM thread_files WHERE thread_id = ${thread_id} AND directory = ${path}
    ORDER BY path COLLATE "C"`;
}

export async function readBytes(db: Transaction, thread_id: string, given: string) {
  const path = projectPath(given);
  const content = await find(db, thread_id, path);
  if (content === undefined) throw missing("file", path);
  if (content === null) throw wrongKind(path, "directory", "file");
  return content;
}

export async function loadProject(db: Transaction, thread_id: string): Promise<Project> {
  const select = { path: true, content: true };
  const files = await db.threadFile.findMany({ where: { thread_id }, select });
  return new Map(files.map(({ path, content }) => [path, content]));
}

/** The changes that write a file, with the directories above it that are missing. */
export async function toWrite(db: Transaction, thread_id: string, given: string, text: string) {
  const path = projectPath(given);
  const content = Buffer.from(text);
  checkFileSize(path, content);
  if ((await find(db, thread_id, path)) === null) throw wrongKind(path, "directory", "file");

  const written: Project = new Map([[path, content]]);
  for (const directory of ancestors(path)) {
    const found = await find(db, thread_id, directory);
    if (found) throw wrongKind(directory, "file", "directory");
    if (found === undefined) written.set(directory, null);
  }
  return { removed: [], written } satisfies Changes;
}

/** The changes that remove a file, or a directory with all below it. */
export async function toRemove(db: Transaction, thread_id: string, given: string) {
  const path = projectPath(given);
  if (path === ROOT) throw new Problem("conflict", "The project's root cannot be deleted.");
  const entries = await db.threadFile.findMany({ where: { thread_id }, select: { path: true } });
  const removed = entries
    .map((entry) => entry.path)
    .filter((each) => each === path || each.startsWith(`${path}/`));
  if (removed.length === 0) throw missing("file or directory", path);
  return { removed, written: new Map() } satisfies Changes;
}

/** Throws if the project would be too large, which rolls the transaction back. */
export async function applyChanges(tx: Transaction, thread_id: string, changes: Changes) {
  const replaced = [...changes.removed, ...changes.written.keys()];
  await tx.threadFile.deleteMany({ where: { thread_id, path: { in: replaced } } });
  if (changes.written.size === 0) return;

  await tx.threadFile.createMany({
    data: [...changes.written].map(([path, content]) => ({
      thread_id,
      path,
      directory: posix.dirname(path),
      content: content && new Uint8Array(content),
    })),
  });
  const [size] = await tx.$queryRaw<[{ entries: number; bytes: number }]>`
    SELECT count(*)::int AS entries, coalesce(sum(octet_length(content)), 0)::int AS bytes
    FROM thread_files WHERE thread_id = ${thread_id}`;
  checkProjectSize(size);
}
