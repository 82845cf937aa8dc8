import { setImmediate as nextTurn } from "node:timers/promises";
import { createContext, Script } from "node:vm";

/** Work that might not end by itself. It may be stopped at any point, and started again. */
export interface Step {
  readonly run: () => void;
  /** The size of its input, in bytes. */
  readonly size: () => number;
}

/** Milliseconds: for all steps in one go, and for one step alone. */
const patient = { slice: 10, alone: 50 };

/** After a few overruns, so that a batch of a thousand ends in seconds. */
const brisk = { slice: 1, alone: 2 };
const OVERRUNS_BEFORE_BRISK = 3;

/** Added to a step's own time, so that an honest large input is not cut short. */
const MS_PER_BYTE = 150 / 2 ** 20;

const STARVED_RETRIES = 5;

// A script's timeout is the one thing that stops a regular expression on this thread.
const script = new Script("work()");
let context: { work?: () => void } | undefined;

function finishesWithin(milliseconds: number, work: () => void): boolean {
  context ??= createContext({});
  context.work = work;
  try {
    script.runInContext(context, { timeout: Math.ceil(milliseconds) });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}

/** The timeout counts by the clock, so a step that was kept off the processor gets another go. */
async function finishesAlone(step: Step, milliseconds: number): Promise<boolean> {
  for (let retry = 0; retry <= STARVED_RETRIES; retry++) {
    await nextTurn();
    const before = process.cpuUsage();
    if (finishesWithin(milliseconds * 2 ** retry, step.run)) return true;
    const { user, system } = process.cpuUsage(before);
    if ((user + system) / 1000 > milliseconds * 0.75) break;
  }
  return false;
}

/**
 * Runs the steps in order, and abandons any that overruns. Starting a timeout costs far more than
 * a usual step, so all share one. Only if that runs out is the answer a promise: the step that was
 * stopped gets a time of its own, and other requests are served between one go and the next.
 */
export function runWithinLimit(steps: readonly Step[]): Promise<void> | undefined {
  let next = 0;
  const runRest = () => {
    for (; next < steps.length; next++) steps[next]?.run();
  };

  async function carryOn(): Promise<void> {
    let overruns = 0;
    let limit = patient;
    do {
      const step = steps[next++];
      if (!step) return;
      if (!(await finishesAlone(step, limit.alone + step.size() * MS_PER_BYTE))) overruns++;
      if (overruns >= OVERRUNS_BEFORE_BRISK) limit = brisk;
      await nextTurn();
    } while (next < steps.length && !finishesWithin(limit.slice, runRest));
  }

  return finishesWithin(patient.slice, runRest) ? undefined : carryOn();
}
