import type { Command } from "commander";
import { runProxy } from "../../proxy/run.js";
import { runtimeClient, type RuntimeOptions, seconds, withRuntime } from "../runtime.js";
import { upstreamOf, type UpstreamOptions, withUpstream } from "../upstream.js";

interface Options extends RuntimeOptions, UpstreamOptions {
  expiresIn: number;
}

export function define(command: Command): void {
  withRuntime(withUpstream(command))
    .passThroughOptions()
    .option("--expires-in <seconds>", "how long a card stays open for a retry", seconds, 900)
    .action(async (words: string[], options: Options) => {
      const { prefix, wait, expiresIn } = options;
      const address = upstreamOf(words, options);
      const settings = { prefix, wait, expiresIn: Math.ceil(Math.max(expiresIn, wait, 1)) };
      process.exit(await runProxy(runtimeClient(options), address, settings));
    });
}
