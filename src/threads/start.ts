import type { Logger } from "pino";
import type { Ledger } from "../calls/ledger.js";
import type { ToolEntry } from "../catalog/tool.js";
import type { Queue } from "../database/queue.js";
import type { Settings } from "../settings.js";
import type { Model } from "./agent/model.js";
import { agentTools } from "./agent/tools.js";
import type { Builder } from "./builder.js";
import { createJobs } from "./jobs.js";
import type { AppHosts } from "./publishing/hosts.js";
import { supervise } from "./supervise.js";

/** What the app builder adds to the catalogue. */
export function builderTools({ model }: Settings): ToolEntry[] {
  return model ? [...agentTools] : [];
}

type Parts = Ledger & { settings: Settings; log: Logger; queue: Queue };

/** The AI SDK is loaded by the first run. Without a model, nothing here runs until it is asked to. */
export function startBuilder(parts: Parts, hosts: AppHosts) {
  const { settings, log, queue } = parts;

  let model: Model | undefined;
  const runs = createJobs(queue, log, {
    name: "thread-runs",
    slots: 200,
    async work(id) {
      if (!settings.model) return;
      const [{ connectModel }, { runThread }] = await Promise.all([
        import("./agent/model.js"),
        import("./agent/run.js"),
      ]);
      await runThread(builder, (model ??= connectModel(settings.model)), id);
    },
  });
  const builds = createJobs(queue, log, {
    name: "app-builds",
    slots: 2,
    work: async (id) => (await import("./publishing/deploy.js")).deploy(builder, id),
  });

  const builder: Builder = { ...parts, hasModel: Boolean(settings.model), hosts, runs, builds };
  const stopSupervising = builder.hasModel ? supervise(builder) : undefined;

  async function stop(): Promise<void> {
    await stopSupervising?.();
    await Promise.all([runs.drained(), builds.drained()]);
  }
  return { builder, stop };
}
