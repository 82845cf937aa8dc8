// Processor time and memory, as Linux reports them.
import { readdirSync, readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

/** Of a process and all that it started. */
export function cpuSeconds(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
    return childrenOf(pid).reduce(
      (sum, child) => sum + cpuSeconds(child),
      ticks / TICKS_PER_SECOND,
    );
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return 0; // It has just ended.
    throw error;
  }
}

const childrenOf = (pid) =>
  readdirSync(`/proc/${pid}/task`).flatMap(
    (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
  );

/** Resident now, and at the most so far, in MB. */
export function memory(pid) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const megabytes = (field) => (new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1] * 1024) / 1e6;
  return { now: megabytes("VmRSS"), peak: megabytes("VmHWM") };
}
