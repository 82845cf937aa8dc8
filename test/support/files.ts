import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A new folder, holding `files` by relative path. Anything but text or bytes is written as JSON. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(process.env.ASSENT_TEST_SCRATCH, "f-"));
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const raw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, raw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}
