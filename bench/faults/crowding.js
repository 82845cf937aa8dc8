// What one client's flood does to the ordinary traffic of the other workspaces.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { percentile } from "../harness/timing.js";
import { memory } from "../harness/usage.js";
import { inDoubt } from "./send.js";

const floods = [
  { name: "no flood", connections: 0 },
  { name: "wrong keys", kind: "keys", connections: 64 },
  { name: "batches of 4 MB", kind: "batches", connections: 32 },
  { name: "submits of 1 MB", kind: "submits", connections: 200 },
  { name: "new grants", kind: "changes", connections: 1000 },
  { name: "lists of those grants", kind: "lists", connections: 200 },
];

/** Past these the others count as starved, and a queue as unbounded. */
const MOST_OTHERS_MS = 2000;
const MOST_OTHERS_REFUSED = 0.01;
const MOST_QUEUED_MS = 15_000;

const CALM_MS = 3000;

const head = ["flood", "sent", "503", "slowest", "peak memory"].concat(
  ["check p99", "submit p99", "change p99", "refused"].map((figure) => `others: ${figure}`),
);

export async function measureCrowding({ replicas }, { history }, seconds) {
  const rows = [head];
  const violations = [];
  for (const flood of floods) {
    const start = performance.now();
    const { answers, peak } = await runFlood(flood, replicas, seconds * 1000);
    const end = performance.now();
    await sleep(CALM_MS);
    const others = summarise(history.filter((entry) => entry.start > start && entry.start < end));
    const slowest = answers.reduce((most, { ms }) => Math.max(most, ms), 0);
    rows.push([
      flood.name,
      String(answers.length),
      String(answers.filter(({ status }) => status === 503).length),
      `${Math.round(slowest)} ms`,
      `${Math.round(peak)} MB`,
      ...others.p99.map((ms) => `${Math.round(ms)} ms`),
      `${(others.refused * 100).toFixed(1)}%`,
    ]);

    const flaws = [
      Math.max(...others.p99) > MOST_OTHERS_MS && "the others were kept waiting",
      others.refused > MOST_OTHERS_REFUSED && "the others were refused",
      slowest > MOST_QUEUED_MS && "its requests were queued, not refused",
      answers.some(({ status }) => status === 500) && "there was a 500",
      answers.some((each) => each.status === 503 && !each.retryAfter) && "Retry-After was missing",
    ];
    violations.push(...flaws.filter(Boolean).map((flaw) => `With ${flood.name}, ${flaw}`));
  }
  return { rows, violations };
}

/** All of it goes to the first replica. */
async function runFlood({ kind, connections }, [{ url, process }], ms) {
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, memory(process.pid).now)), 100);
  const worker = new Worker(new URL("flood.js", import.meta.url), {
    workerData: { kind, connections, url, ms },
  });
  const [[answers]] = await Promise.all([once(worker, "message"), sleep(ms)]);
  clearInterval(watch);
  await worker.terminate();
  return { answers, peak };
}

function summarise(entries) {
  const kinds = [
    ({ action }) => action === "check",
    ({ action, needs }) => action === "submit" && !needs, // The rest may wait for a person.
    ({ gives, takes }) => gives || takes,
  ];
  const durations = (kind) => entries.filter(kind).map(({ start, end }) => end - start);
  return {
    p99: kinds.map((kind) => percentile(durations(kind), 0.99) ?? Infinity),
    refused: entries.filter(inDoubt).length / entries.length,
  };
}
