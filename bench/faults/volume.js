import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { requireProgram } from "../harness/programs.js";
import { atEnd, scratchFolder } from "../harness/scratch.js";

const MEBIBYTES = 512;

/**
 * A folder for a database, which can be made to take no more. It is a small volume in memory where
 * one can be mounted, which takes root. Elsewhere the `writers` get a limit on the size of files.
 */
export function createVolume() {
  const folder = scratchFolder();
  const options = `size=${MEBIBYTES}m,mode=755`;
  const mounted = spawnSync("mount", ["-t", "tmpfs", "-o", options, "tmpfs", folder]).status === 0;
  if (!mounted) {
    return {
      folder,
      kind: "a limit on the size of files",
      fill: (writers) => limitFiles(writers, "0"),
      free: (writers) => limitFiles(writers, "unlimited"),
    };
  }

  atEnd(() => execFileSync("umount", ["--lazy", folder]));
  const filler = join(folder, "filler");
  return {
    folder,
    kind: `a tmpfs of ${MEBIBYTES} MiB`,
    fill() {
      const mebibyte = Buffer.alloc(2 ** 20);
      try {
        for (let left = MEBIBYTES; left > 0; left--) appendFileSync(filler, mebibyte);
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      }
    },
    free: () => rmSync(filler),
  };
}

function limitFiles(pids, bytes) {
  for (const pid of pids) {
    // Only its own user is sure to be allowed to, and a database's process may end at any time.
    const owner = () => statSync(`/proc/${pid}`, { throwIfNoEntry: false });
    const { uid, gid } = owner() ?? {};
    const args = [`--pid=${pid}`, `--fsize=${bytes}:`];
    const { status, stderr } = spawnSync(requireProgram("prlimit"), args, { uid, gid });
    if (status !== 0 && owner()) throw new Error(`Files cannot be limited: ${String(stderr)}`);
  }
}
