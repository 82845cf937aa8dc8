// What a section creates, and the clean-up that runs when it ends or the run is interrupted.
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const undoings = [];

export function atEnd(undo) {
  undoings.push(undo);
}

/** Undoes everything, newest first. */
export async function cleanUp() {
  while (undoings.length > 0) await undoings.pop()();
}

/** A new folder with these files in it. A value that is not text is written as JSON. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "assent-bench-"));
  chmodSync(folder, 0o755); // PostgreSQL may run as another user.
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const scratchFile = (name, content) => join(scratchFolder({ [name]: content }), name);
