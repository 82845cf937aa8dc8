// How the servers' memory and the database's folder grow while the traffic goes on.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../harness/timing.js";
import { memory } from "../harness/usage.js";
import { adminOf, inDoubt, must } from "./send.js";

const PARTS = 10;
const SAMPLES_IN_A_PART = 12;

/** The last part is held against the seventh. The first four only warm up. */
const MOST_MEMORY_GROWTH = 1.1;
const MOST_DISK_GROWTH = 1.5;

export async function measureGrowth(deployment, { history }, minutes) {
  const parts = [];
  for (let part = 1; part <= PARTS; part++) {
    const samples = [];
    while (samples.length < SAMPLES_IN_A_PART) {
      await sleep((minutes * 60_000) / PARTS / SAMPLES_IN_A_PART);
      samples.push(await sampleMemory(deployment.replicas[0]));
    }
    parts.push({
      minute: (minutes * part) / PARTS,
      requests: history.filter((entry) => !inDoubt(entry)).length,
      refused: history.filter(inDoubt).length,
      resident: median(samples.map(({ resident }) => resident)),
      // The lowest is the nearest to a collection, and so to what is really kept.
      heap: Math.min(...samples.map(({ heap }) => heap)),
      ...diskUse(deployment.databaseFolder),
    });
  }
  const rows = parts.map(({ minute, requests, refused, resident, heap, tables, log }) => [
    ...[minute, requests, refused].map(String),
    ...[resident, heap, tables, log].map((megabytes) => `${megabytes.toFixed(0)} MB`),
  ]);
  return {
    rows: [
      ["minute", "answered", "refused", "memory", "heap", "tables", "write-ahead log"],
      ...rows,
    ],
    violations: flawsIn(parts),
  };
}

function flawsIn(parts) {
  const [first, middle, last] = [-7, -4, -1].map((index) => parts.at(index));
  const rose = (figure) => last[figure] > middle[figure] * MOST_MEMORY_GROWTH;
  const perRequest = (from, to) => (to.tables - from.tables) / (to.requests - from.requests);
  return [
    rose("resident") && "Memory did not level off",
    rose("heap") && "The heap did not level off",
    perRequest(middle, last) > perRequest(first, middle) * MOST_DISK_GROWTH &&
      "The tables grew faster than what is stored",
  ].filter(Boolean);
}

async function sampleMemory({ url, process }) {
  const metrics = await must(url, adminOf("default"), "GET /metrics");
  const [, heapBytes] = /^nodejs_heap_size_used_bytes (\d+)/m.exec(metrics);
  return { resident: memory(process.pid).now, heap: heapBytes / 1e6 };
}

function diskUse(folder) {
  const use = { tables: 0, log: 0 };
  for (const name of readdirSync(folder, { recursive: true })) {
    const bytes = statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
    use[name.startsWith("pg_wal") ? "log" : "tables"] += bytes / 1e6;
  }
  return use;
}
