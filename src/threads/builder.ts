import type { Logger } from "pino";
import type { Ledger } from "../calls/ledger.js";
import { Problem } from "../contract/problem.js";
import type { Jobs } from "./jobs.js";
import type { AppHosts } from "./publishing/hosts.js";

/** What the operations on threads depend on. */
export interface Builder extends Ledger {
  log: Logger;
  hasModel: boolean;
  hosts: AppHosts;
  /** Takes the id of a running thread. */
  runs: Jobs;
  /** Takes the id of a deployment. */
  builds: Jobs;
}

export function requireModel({ hasModel }: Builder): void {
  if (hasModel) return;
  throw new Problem(
    "conflict",
    "The server has no model. Set ASSENT_MODEL to anthropic/NAME or openai/NAME, with ASSENT_MODEL_KEY, and restart it.",
  );
}
