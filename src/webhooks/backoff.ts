export const RETRY_FOR_MS = 86_400_000;
const LONGEST_PAUSE_MS = 3_600_000;
/** The statuses that Standard Webhooks takes as a sign of overload. */
const OVERLOADED = [429, 502, 504];
const OVERLOAD_PAUSE_MS = 5000;

/**
 * How long a delivery rests after its latest failure, or null if it is to be abandoned. `jitter`,
 * from 0 to 1, spreads out the deliveries that failed together.
 */
export function retryPauseMs(failures: number, failingForMs: number, jitter: number) {
  if (failingForMs >= RETRY_FOR_MS) return null;
  return (Math.min(1000 * 2 ** failures, LONGEST_PAUSE_MS) * (1 + jitter)) / 2;
}

/** How long a receiver that failed with this answer is sent nothing at all. */
export function receiverPauseMs(status: number, retryAfter = ""): number {
  const asked = /^\d+$/.test(retryAfter)
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter) - Date.now();
  if (asked > 0) return Math.min(asked, LONGEST_PAUSE_MS);
  return OVERLOADED.includes(status) ? OVERLOAD_PAUSE_MS : 0;
}
