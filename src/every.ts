import type { Logger } from "pino";

/**
 * Runs `work` again and again, with a pause after each run. Of a streak of failures only the
 * first is logged. Returns the function that stops it and waits for a run under way.
 */
export function every(
  pauseMs: number,
  name: string,
  log: Logger,
  work: () => Promise<unknown>,
  firstPauseMs = pauseMs,
): () => Promise<void> {
  let failing = false;
  let stopped = false;
  let running = Promise.resolve();
  let timer = setTimeout(start, firstPauseMs);

  function start(): void {
    running = run();
  }

  async function run(): Promise<void> {
    try {
      await work();
      if (failing) log.info(`${name} works again`);
      failing = false;
    } catch (err) {
      if (!failing) log.error({ err }, `${name} failed`);
      failing = true;
    }
    if (!stopped) timer = setTimeout(start, pauseMs);
  }

  return () => {
    stopped = true;
    clearTimeout(timer);
    return running;
  };
}
