import { onTestFinished } from "vitest";
import { clientsOf } from "../client/support.ts";
import { assent, startAssent } from "../support/cli.ts";
import { operatorKey } from "../support/server.ts";

/** The command line as the admin of a fresh workspace, beside that workspace's clients. */
export async function commandLineOf(server) {
  const clients = await clientsOf(server);
  const env = { ASSENT_URL: server.url, ASSENT_KEY: operatorKey, ASSENT_WORKSPACE: clients.id };
  const run = (...args) => assent(args, { env });
  return {
    ...clients,
    env,
    run,
    json: async (...args) => JSON.parse((await run(...args, "--json")).stdout),
    start: (...args) => {
      const running = startAssent(args, { env });
      onTestFinished(() => running.child.kill());
      return running;
    },
  };
}

/** A table's rows, each as its cells. */
export const cells = ({ stdout }) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.split(/ {2,}/));
