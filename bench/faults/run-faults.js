import { setTimeout as sleep } from "node:timers/promises";
import { createRandom } from "../workload/random.js";
import { audit } from "./audit.js";
import { startDeployment } from "./deployment.js";
import { faultsOf } from "./injections.js";
import { adminOf, inDoubt, send } from "./send.js";
import { startTraffic } from "./traffic.js";
import { createVolume } from "./volume.js";

const RECOVERY_MS = 60_000;

const CALM_MS = 1000;

/** Brings on every fault `rounds` times under traffic, in an order that the seed decides. */
export async function runFaults(database, { seed, rate, rounds, seconds }) {
  const random = createRandom(seed);
  const volume = createVolume();
  const deployment = await startDeployment(database, volume.folder);
  const traffic = await startTraffic(deployment, { seed, rate });
  const { replicas } = deployment;
  const episodes = [];

  for (let round = 0; round < rounds; round++) {
    for (const left = faultsOf(deployment); left.length > 0;) {
      const [[fault, inject]] = left.splice(random.below(left.length), 1);
      await calm(traffic.history);
      const start = performance.now();
      const replica = random.pick(replicas);
      await inject({ ...deployment, ...traffic, volume, replica, random, ms: seconds * 1000 });
      const over = performance.now();
      await Promise.all(replicas.map((each) => recovered(each, fault)));
      const end = performance.now();
      const statuses = traffic.history.filter((entry) => entry.end > start).map((e) => e.status);
      episodes.push({ fault, statuses, recoveryMs: end - over });
    }
  }
  return { disk: volume.kind, episodes, ...(await audit(deployment, traffic)) };
}

/** Waits out the last fault's backlog, so that it is not counted against the next. */
async function calm(history) {
  const deadline = performance.now() + RECOVERY_MS;
  let seen;
  do {
    seen = history.length;
    await sleep(CALM_MS);
  } while (history.slice(seen).some(inDoubt) && performance.now() < deadline);
}

/** Waits until a replica, with no help, writes to the ledger again. */
async function recovered({ url, process }, fault) {
  const deadline = performance.now() + RECOVERY_MS;
  const call = { thread_id: "probe", tool_call_id: `${url} ${deadline}`, tool: "wipe" };
  while ((await send(url, adminOf("probe"), "POST /assistant/calls/", call)).status !== 200) {
    if (process.ended || performance.now() > deadline) {
      throw new Error(`A server did not recover after ${fault}:\n${process.output}`);
    }
    await sleep(20);
  }
}
