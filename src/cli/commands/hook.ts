import { Argument, type Command } from "commander";
import { decide, type HookOptions } from "../../hook/decide.js";
import { denyOnStop } from "../../hook/stop.js";
import { failure, finish } from "../../hook/verdict.js";
import { runtimeClient, type RuntimeOptions, unknownOption, withRuntime } from "../runtime.js";

export function define(command: Command): void {
  const stop = denyOnStop();
  withRuntime(command)
    .addArgument(new Argument("<client>", "whose hook this is").choices(["claude-code"]))
    .addOption(unknownOption().default("deny"))
    // A mistyped flag must not switch the gate off. Status 0 is `--help`.
    .exitOverride((error) => finish(error.exitCode === 0 ? undefined : failure(error)))
    .action(async (_client: string, options: RuntimeOptions & HookOptions) => {
      try {
        finish(await decide(runtimeClient(options), options, stop));
      } catch (error) {
        finish(failure(stop.signal.reason ?? error));
      }
    });
}
