import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives the run one scratch folder, and removes it afterwards. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), "assent-test-"));
  process.env.ASSENT_TEST_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
