// What one quiet workspace sees while another sends all that it can.
import { serve } from "../harness/assent.js";
import { applyLoad, FRESH, send, warmUp } from "../harness/load.js";
import { median, percentile, timed } from "../harness/timing.js";
import { memory } from "../harness/usage.js";
import { figure } from "../report/figures.js";
import { inputOfSize } from "../workload/inputs.js";
import { createRandom } from "../workload/random.js";
import { asBatch, asCheck, asSubmit } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

async function floodsFrom(workspace, workload) {
  const batches = await workload.groups(4, 1000, [workspace]);
  const [tool] = workload.catalog.tools;
  const input = inputOfSize(createRandom(4), tool, 3_500_000);
  const huge = { workspace, checks: [{ tool: tool.name, input, thread_id: "thread" }] };
  const wrongKey = { "X-API-Key": `assent_key_${FRESH}` };
  return {
    "wrong keys, each new": { requests: [{ ...asCheck(batches[0]), headers: wrongKey }] },
    "batches of 1,000": { requests: batches.map(asBatch) },
    "checks of 3.5 MB": { requests: [asCheck(huge)] },
    "submits of 3.5 MB": { requests: [asSubmit(huge)] },
  };
}

/** Sends one request after another, and gives their times. */
async function probe(server, request, seconds) {
  const delays = [];
  for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
    const body = { ...request.body };
    if (body.tool_call_id) body.tool_call_id = crypto.randomUUID();
    delays.push(await timed(() => send(server, { ...request, body })));
  }
  return [median(delays), percentile(delays, 0.99)].map(figure).join(" / ");
}

export async function measure(options) {
  const workload = await createWorkload({ workspaces: 2 });
  const server = await serve(options.database[0], workload);
  const [quiet, loud] = workload.workspaces;
  const groups = await workload.groups(1, 1, [quiet]);
  groups[0].checks[0] = { ...groups[0].checks[0], tool: workload.catalog.tools[0].name };
  const seconds = options.seconds * 2;
  const probeBoth = () =>
    Promise.all([asCheck, asSubmit].map((as) => probe(server, as(groups[0]), seconds)));
  await warmUp({ server, requests: groups.map(asSubmit) }, options);

  const peak = () => figure(memory(server.pid).peak);
  const rows = [
    [
      "the neighbour sends",
      "served a second",
      "refused a second",
      "a check, ms",
      "a submit, ms",
      "peak MB",
    ],
    ["nothing", "", "", ...(await probeBoth()), peak()],
  ];
  for (const [name, flood] of Object.entries(await floodsFrom(loud, workload))) {
    const load = { server, ...flood, connections: 128, mayFail: true };
    const [totals, delays] = await Promise.all([applyLoad(load, seconds), probeBoth()]);
    const rates = [totals.answers - totals.refused, totals.refused].map((n) => n / totals.seconds);
    rows.push([name, ...rates.map(figure), ...delays, peak()]);
  }
  return { tables: { neighbours: rows } };
}
