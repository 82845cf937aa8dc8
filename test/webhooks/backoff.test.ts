import { expect, test } from "vitest";
import { retryPauseMs } from "../../dist/webhooks/backoff.js";

const HOUR = 3_600_000;

test.each([0, 1])(
  "retries start within seconds, slow down, and last a day (jitter %i)",
  (jitter) => {
    const pauses = [];
    let elapsed = 0;
    for (let pause; (pause = retryPauseMs(pauses.length + 1, elapsed, jitter)); elapsed += pause) {
      pauses.push(pause);
    }
    expect(pauses[0]).toBeLessThanOrEqual(2000);
    expect(pauses).toEqual(pauses.toSorted((a, b) => a - b));
    expect(pauses.length).toBeLessThan(60);
    expect(elapsed).toBeGreaterThanOrEqual(24 * HOUR);
    expect(elapsed).toBeLessThan(25 * HOUR);
  },
);
