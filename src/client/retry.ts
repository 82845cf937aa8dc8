import { AssentError } from "./error.js";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8000;

interface Patience {
  retries: number;
  /** No pause runs past this instant of `performance.now()`. */
  deadline?: number;
  signal?: AbortSignal | undefined;
}

export function isTransient(error: unknown): error is AssentError {
  return error instanceof AssentError && error.transient;
}

/** Only for a request that is safe to repeat. */
export async function withRetries<T>(
  send: () => Promise<T>,
  { retries, deadline = Infinity, signal }: Patience,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await send();
    } catch (error) {
      if (!isTransient(error) || failures >= retries) throw error;
      const delay = backoff(failures, error);
      if (performance.now() + delay > deadline) throw error;
      await pause(delay, signal);
    }
  }
}

/** In milliseconds, and partly random so that the clients of a restarted server spread out. */
export function backoff(failures: number, { retryAfter = 0 }: AssentError): number {
  const delay = Math.max(FIRST_PAUSE_MS * 2 ** failures, retryAfter * 1000);
  return Math.min(delay, LONGEST_PAUSE_MS) * (1 + Math.random() / 4);
}

/** Ends early, without an error, when the signal aborts. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", end);
    function end() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    }
  });
}
