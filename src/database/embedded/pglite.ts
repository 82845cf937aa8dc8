import fs from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

/** The part of Emscripten's file system that PGlite leaves without an `fsync`. */
interface HostFiles {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** PGlite's own file system answers every `fsync` without doing anything. */
class SyncedFS extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    emscriptenOpts.preRun?.push((module) => {
      (module as unknown as HostFiles).NODEFS.stream_ops.fsync = ({ nfd }) => {
        // After a failed fsync nothing is known about the file, so only a restart is safe.
        try {
          if (nfd !== undefined) fs.fsyncSync(nfd);
        } catch (error) {
          crash(String(error));
        }
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

const settings = [
  "fsync=on",
  "wal_sync_method=fsync", // PGlite's fdatasync does nothing either.
  "shared_buffers=32MB",
  "min_wal_size=32MB",
  "max_wal_size=256MB",
];

/** Opens the database in `folder`, with every commit on disk before it is acknowledged. */
export async function openPglite(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await create(folder);
  // PostgreSQL refuses a lock file that a crash left empty. The data folder has a lock of its own.
  fs.rmSync(join(folder, "postmaster.pid"), { force: true });
  return PGlite.create({
    fs: new SyncedFS(folder),
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...settings.flatMap((setting) => ["-c", setting]),
    ],
    // PGlite would go on after a panic, such as a full disk. PostgreSQL must restart and recover.
    onStderr: (line) => (/^(?:\S+ ){0,4}PANIC: /.test(line) ? crash(line) : false),
  });
}

/** Builds it beside its place, so that a crash never leaves half a database there. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const name of fs.readdirSync(draft, { recursive: true, encoding: "utf8" })) {
    flush(join(draft, name));
  }
  fs.renameSync(draft, folder);
  flush(dirname(folder));
}

function flush(path: string): void {
  const isFolder = fs.statSync(path).isDirectory();
  if (isFolder && process.platform === "win32") return; // Windows cannot open a folder.
  const file = fs.openSync(path, isFolder ? "r" : "r+");
  fs.fsyncSync(file);
  fs.closeSync(file);
}

/** Ends this thread alone. An exception would not do: PGlite catches and drops them. */
function crash(cause: string): never {
  fs.writeSync(2, `The embedded database stopped: ${cause}\n`);
  process.exit(1);
}
