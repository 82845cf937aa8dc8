import { afterEach, expect, test } from "vitest";
import { runFaults } from "../../bench/faults/run-faults.js";
import { cleanUp } from "../../bench/harness/scratch.js";

afterEach(cleanUp);

test.for(["PostgreSQL", "embedded"])(
  "every promise holds through each fault, under mixed traffic (%s)",
  { timeout: 300_000 },
  async (database) => {
    const options = { seed: 1, rate: 20, rounds: 1, seconds: 1 };
    const { violations, counts, episodes } = await runFaults(database, options);
    expect(violations).toEqual([]);

    // A run in which nothing happened, or nothing broke, would have no violations either.
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(20);
    expect(episodes.flatMap(({ statuses }) => statuses)).toEqual(expect.arrayContaining([0, 503]));
  },
);
