import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Ruling } from "./policy/explain.js";

export type Metrics = ReturnType<typeof createMetrics>;

export function createMetrics() {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 50 });

  // Plain numbers until they are scraped: a labelled counter costs more than the decision does.
  const tally = { allow: new Map<string, number>(), ask: new Map(), deny: new Map() };
  new Counter({
    name: "assent_decisions_total",
    help: "Decisions given to checks and submits.",
    labelNames: ["decision", "reason"],
    registers,
    collect() {
      for (const [decision, reasons] of Object.entries(tally)) {
        for (const [reason, count] of reasons) this.inc({ decision, reason }, count);
        reasons.clear();
      }
    },
  });

  return {
    registry,
    count: ({ decision, reason }: Ruling): void => {
      tally[decision].set(reason, (tally[decision].get(reason) ?? 0) + 1);
    },
    problems: new Counter({
      name: "assent_problems_total",
      help: "Requests that were answered with an error.",
      labelNames: ["code"],
      registers,
    }),
    durations: new Histogram({
      name: "assent_request_duration_seconds",
      help: "Time to answer, for all routes but checks, submits, outcomes and the tool list.",
      labelNames: ["method", "route", "status"],
      buckets: [0.005, 0.025, 0.1, 0.25, 1, 5],
      registers,
    }),
    gauge(name: string, help: string, read: () => number): void {
      new Gauge({
        name,
        help,
        registers,
        collect() {
          this.set(read());
        },
      });
    },
  };
}
