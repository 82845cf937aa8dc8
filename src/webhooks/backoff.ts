const RETRY_FOR_MS = 86_400_000;
const LONGEST_PAUSE_MS = 3_600_000;

/**
 * How long a delivery rests after its latest failure, or null if it is to be abandoned. `jitter`,
 * from 0 to 1, spreads out the deliveries that failed together.
 */
export function retryPauseMs(failures: number, failingForMs: number, jitter: number) {
  if (failingForMs >= RETRY_FOR_MS) return null;
  return (Math.min(1000 * 2 ** failures, LONGEST_PAUSE_MS) * (1 + jitter)) / 2;
}
