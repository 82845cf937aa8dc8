import { CLEANUP_SECONDS } from "./timing.js";
import { failure, finish } from "./verdict.js";

const SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGUSR2", "SIGALRM"] as const;

export interface Stop {
  /** Aborts when the hook must give up. */
  signal: AbortSignal;
  now: (why: string) => void;
  /** Replaces any earlier deadline. */
  after: (seconds: number, why: string) => void;
}

/** From here on, a crash, a signal or a deadline ends in `deny`, even if the cleanup hangs. */
export function denyOnStop(): Stop {
  const stopping = new AbortController();
  const stop = (error: unknown) => {
    stopping.abort(error);
    setTimeout(() => finish(failure(stopping.signal.reason)), CLEANUP_SECONDS * 1000);
  };
  const now = (why: string) => stop(new Error(why));

  process.on("uncaughtException", stop).on("unhandledRejection", stop);
  for (const name of SIGNALS) process.on(name, () => now(`The hook was stopped by ${name}.`));

  let deadline: NodeJS.Timeout | undefined;
  return {
    signal: stopping.signal,
    now,
    after(seconds, why) {
      clearTimeout(deadline);
      deadline = setTimeout(now, seconds * 1000, why);
    },
  };
}
