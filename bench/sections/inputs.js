// Inputs from 100 bytes to 1 MB.
import { serveEach } from "../harness/assent.js";
import { applyLoad, warmUp } from "../harness/load.js";
import { asOpaCheck, startOpa } from "../peers/opa.js";
import { figure } from "../report/figures.js";
import { inputOfSize } from "../workload/inputs.js";
import { createRandom, times } from "../workload/random.js";
import { asCheck, asSubmit, decidedAs } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

const SIZES = { "100 B": 100, "10 kB": 10_000, "1 MB": 1_000_000 };

export async function measure(options) {
  const workload = await createWorkload({ workspaces: 10 });
  const servers = await serveEach(options.database, workload);
  const opa = await startOpa(workload);
  const random = createRandom(3);
  const allowed = await decidedAs("allow", servers[0], await workload.groups(100, 1));

  const columns = [
    { name: "OPA: check", server: opa, as: asOpaCheck },
    { name: "check", server: servers[0], as: asCheck },
    ...servers.map((server) => ({ name: `submit, ${server.database}`, server, as: asSubmit })),
  ];
  const rows = [["input", ...columns.map(({ name }) => name)]];
  for (const [label, bytes] of Object.entries(SIZES)) {
    const groups = times(10, (index) => {
      const { workspace, checks } = allowed[index];
      const { tool, input } = checks[0];
      const resized = inputOfSize(random, workload.catalog.byName.get(tool), bytes);
      return {
        workspace,
        checks: [{ ...checks[0], input: { ...resized, table_id: input.table_id } }],
      };
    });
    const rates = [];
    for (const { server, as } of columns) {
      const load = { server, requests: groups.map(as), connections: 16 };
      if (rows.length === 1) await warmUp(load, options);
      rates.push((await applyLoad(load, options.seconds)).rate);
    }
    rows.push([label, ...rates.map(figure)]);
  }
  return { tables: { inputs: rows } };
}
