// From a person's approval to the waiting runtime's `allow`, while 5,000 submits wait.
import { setTimeout as sleep } from "node:timers/promises";
import { createStore, OPERATOR_KEY, startAssent } from "../harness/assent.js";
import { send } from "../harness/load.js";
import { cleanUp } from "../harness/scratch.js";
import { median, percentile, timed } from "../harness/timing.js";
import { memory } from "../harness/usage.js";
import { atMost, figure, ms } from "../report/figures.js";
import { asSubmit, decidedAs } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

const WAITING = 5000;
const APPROVALS = 200;

const SETUPS = [
  { name: "PostgreSQL, one server", database: "PostgreSQL", replicas: 1, targetMs: 20 },
  { name: "PostgreSQL, across two", database: "PostgreSQL", replicas: 2, targetMs: 100 },
  { name: "embedded", database: "embedded", replicas: 1, targetMs: 20 },
];

async function heldCount(server) {
  const text = await send(server, { path: "/metrics", headers: { "X-API-Key": OPERATOR_KEY } });
  return Number(/^assent_held_submits (\d+)/m.exec(text)[1]);
}

/** Gives each waiting submit's answer, by its `tool_call_id`. All are in one workspace. */
async function hold(server, workload) {
  const groups = await workload.groups(200, 1, workload.workspaces.slice(0, 1));
  const asking = (await decidedAs("ask", server, groups))
    .filter(({ checks }) => !workload.catalog.byName.get(checks[0].tool).questions)
    .map(asSubmit);
  const answers = new Map();
  while (answers.size < WAITING) {
    const request = asking[answers.size % asking.length];
    const body = { ...request.body, tool_call_id: `call_${answers.size}`, wait: 60 };
    answers.set(body.tool_call_id, send(server, { ...request, body }).catch(String));
    if (answers.size % 500 > 0) continue;
    for (let tries = 0; (await heldCount(server)) < answers.size; tries++) {
      if (tries > 1000) throw new Error(`${WAITING} submits do not wait. Raise \`ulimit -n\`.`);
      await sleep(20);
    }
  }
  return answers;
}

async function measureSetup({ database, replicas }, options) {
  const workload = await createWorkload({ ...options, workspaces: 1 });
  const store = await createStore(database, workload);
  const holder = await startAssent(store);
  const approver = replicas === 1 ? holder : await startAssent(store);
  const admin = approver.adminOf(workload.workspaces[0]);
  const answers = await hold(holder, workload);
  await sleep(1000); // A submit counts as held a moment before its card is open.

  const delays = [];
  for (const call of (await admin.calls.list({ status: "pending", limit: APPROVALS })).calls) {
    const approve = async () => {
      const approval = admin.calls.resolve(call.id, { action: "approve" });
      const [answer] = await Promise.all([answers.get(call.tool_call_id), approval]);
      if (!answer.startsWith('{"decision":"allow"')) throw new Error(`Not released: ${answer}`);
    };
    delays.push(await timed(approve));
    await sleep(delays.length % 7); // Or each would fall at the same point of a replica's polling.
  }
  return { p50: median(delays), p99: percentile(delays, 0.99), mb: memory(holder.pid).now };
}

export async function measure(options) {
  const results = [];
  for (const setup of SETUPS.filter(({ database }) => options.database.includes(database))) {
    results.push({ ...setup, ...(await measureSetup(setup, options).finally(cleanUp)) });
  }
  return {
    tables: {
      release: [
        ["", "p50, ms", "p99, ms", "server's memory, MB"],
        ...results.map(({ name, p50, p99, mb }) => [name, ...[p50, p99, mb].map(figure)]),
      ],
    },
    targets: results.map(({ name, p50, targetMs }) =>
      atMost(`Assent, ${name}: approval to allow, median`, p50, targetMs, ms),
    ),
  };
}
