// Sums Vitest's JSON reports. A test that was skipped, or a file that did not run, has failed.
import { readFileSync } from "node:fs";

const files = process.argv.slice(2).flatMap((path) => JSON.parse(readFileSync(path)).testResults);
const outcomes = files.flatMap((file) => {
  const statuses = file.assertionResults.map(({ status }) => status);
  return file.status === "failed" && !statuses.includes("failed")
    ? [...statuses, "failed"]
    : statuses;
});
const passed = outcomes.filter((status) => status === "passed").length;

console.log(`${passed} passed, ${outcomes.length - passed} failed`);
process.exitCode = passed > 0 && passed === outcomes.length ? 0 : 1;
