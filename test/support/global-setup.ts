import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives the run one scratch folder, and removes it afterwards. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), "assent-test-"));
  process.env.ASSENT_TEST_SCRATCH = scratch;

  // Creating an embedded database takes seconds, and copying an empty one does not.
  if (!process.env.ASSENT_TEST_DATABASE_URL) {
    process.env.ASSENT_TEST_EMPTY_DATABASE = join(scratch, "empty");
    const create = `import { PGlite } from "@electric-sql/pglite";
      await (await PGlite.create(process.env.ASSENT_TEST_EMPTY_DATABASE)).close();`;
    execFileSync(process.execPath, ["--input-type=module", "--eval", create]);
  }
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
