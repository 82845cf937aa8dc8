// Time to start on data that exists, and memory when idle.
import { setTimeout as sleep } from "node:timers/promises";
import { createStore, startAssent } from "../harness/assent.js";
import { median, timed } from "../harness/timing.js";
import { memory } from "../harness/usage.js";
import { atMost, megabytes, ms } from "../report/figures.js";
import { createWorkload } from "../workload/workload.js";

const MEMORY_MB = { PostgreSQL: 150, embedded: 500 };
const IDLE_MS = 5000;

export async function measure(options) {
  const workload = await createWorkload(options);
  const targets = [];

  for (const database of options.database) {
    const store = await createStore(database, workload);
    const starts = [];
    let server;
    for (let round = 0; round < options.rounds; round++) {
      await server?.stop();
      starts.push(
        await timed(async () => (server = await startAssent(store, { core: undefined }))),
      );
    }
    await sleep(IDLE_MS);
    targets.push(
      atMost(`${server.name}: start, to ready`, median(starts), 2500, ms),
      atMost(
        `${server.name}: memory, idle`,
        memory(server.pid).now,
        MEMORY_MB[database],
        megabytes,
      ),
    );
    await server.stop();
  }
  return { targets };
}
