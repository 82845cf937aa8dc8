import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../client/error.js";
import type { Assent } from "../client/index.js";
import { createDownstream, tellClient } from "./downstream.js";
import type { Notification } from "./jsonrpc.js";
import { readLines } from "./lines.js";
import { openLink } from "./link.js";
import { log } from "./log.js";
import { createRouter, type Settings } from "./router.js";
import type { UpstreamAddress } from "./upstream.js";

/** How long requests get to finish after standard input has ended, as it does in a pipeline. */
const DRAIN_MS = 10_000;

/** Serves MCP on standard input and output until either side goes. Gives the exit status. */
export async function runProxy(
  assent: Assent,
  address: UpstreamAddress,
  settings: Settings,
): Promise<number> {
  let stop: (why: Error, status: number) => void = () => {};
  const stopped = new Promise<[Error, number]>((resolve) => {
    stop = (why, status) => resolve([why, status]);
  });
  const left = new Error("The client has closed its connection.");

  let fromUpstream: (message: Notification) => void = tellClient;
  const link = await openLink(address, {
    onMessage: (message) => fromUpstream(message),
    onEnd: (error) => stop(error, 1),
  });
  const router = createRouter(assent, link, settings);
  fromUpstream = router.fromUpstream;
  const downstream = createDownstream(router);

  for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    process.on(name, () => stop(new Error(`The proxy was stopped by ${name}.`), 0));
  }
  process.on("uncaughtException", (error) => {
    stop(new Error(`The proxy failed: ${messageOf(error)}`), 1);
  });
  // The command line's own handler exits at once, which would leave the cards open.
  process.stdout.removeAllListeners("error").on("error", () => stop(left, 0));
  process.stderr.on("error", () => {});

  let cancelled = Promise.resolve();
  readLines(process.stdin, (line) => downstream.receive(line));
  process.stdin.on("end", () => {
    cancelled = router.closeCards(left);
    void Promise.race([downstream.idle(), sleep(DRAIN_MS)]).then(() => stop(left, 0));
  });

  const [why, status] = await stopped;
  if (status !== 0) log(why.message);
  downstream.end(why);
  await Promise.all([cancelled, router.closeCards(why), downstream.idle(), link.close()]);
  await Promise.all([router.flush(), new Promise((resolve) => process.stdout.write("", resolve))]);
  return status;
}
