import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "vitest/config";

const onPath = (...names) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name)))
    .find(existsSync);

const chromium =
  process.env.ASSENT_TEST_CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
if (chromium) process.env.ASSENT_TEST_CHROMIUM = chromium;

/** `*.<kind>.test.ts` files need more than Node.js. CI installs all of it, so there they all run. */
const lacking = Object.entries({
  browser: !chromium && !process.env.CI && "Chromium is not on the PATH",
  python: !onPath("python3") && !process.env.CI && "python3 is not on the PATH",
  shell:
    !(onPath("bash") && onPath("curl")) && !process.env.CI && "bash or curl is not on the PATH",
  postgres: !process.env.ASSENT_TEST_DATABASE_URL && "ASSENT_TEST_DATABASE_URL is not set",
  package: !process.env.ASSENT_TEST_PACKAGE && "ASSENT_TEST_PACKAGE is not set",
}).filter(([, cause]) => cause);

for (const [kind, cause] of lacking) console.log(`Left out the ${kind} tests: ${cause}.`);

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: lacking.map(([kind]) => `test/**/*.${kind}.test.ts`),
    globalSetup: "test/support/global-setup.ts",
    // Tests mostly wait for the servers that they start, so even two cores have room for two.
    maxWorkers: 2,
    // These only end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { requireAssertions: true, poll: { timeout: 45_000 } },
  },
});
