import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";

/**
 * Locks a data folder, since a second process on PGlite's files corrupts them silently. The
 * operating system holds the lock, so a crash releases it. Returns the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  const file = openSync(join(folder, "lock"), "a+", 0o600);
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new Error(
    `The data folder ${folder} is in use by another server. Stop that server, or choose another folder with --data.`,
  );
}
