import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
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
    // Its status is of no use: a database's process may have ended since it was listed.
    const { error } = spawnSync("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]);
    if (error) throw new Error("prlimit is not on the PATH. To get it: apt install util-linux.");
  }
}
