// Submits, each on disk before its answer, beside OPA deciding the same calls with no record.
import pg from "pg";
import { serveEach } from "../harness/assent.js";
import { compare, FRESH } from "../harness/load.js";
import { asOpaCheck, startOpa } from "../peers/opa.js";
import { atLeast, figure, loadTable } from "../report/figures.js";
import { asSubmit, decidedAs, keyOf, warmValidators } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

const TARGET = { PostgreSQL: 1, embedded: 0.5 };

async function diskTable(databaseUrl) {
  const pool = new pg.Pool({ connectionString: databaseUrl });
  const { rows } = await pool.query(`SELECT pg_table_size('calls') / count(*)::float8 AS row,
    pg_indexes_size('calls') / count(*)::float8 AS indexes FROM calls`);
  await pool.end();
  return [
    ["one call in PostgreSQL", "bytes"],
    ["its row", figure(rows[0].row)],
    ["its index entries", figure(rows[0].indexes)],
  ];
}

export async function measure(options) {
  const workload = await createWorkload(options);
  const servers = await serveEach(options.database, workload);
  await warmValidators(servers, workload, options);
  const allowed = await decidedAs("allow", servers[0], await workload.groups(4000, 1));
  const requests = allowed.map(asSubmit);

  const results = await compare(
    [
      ...servers.map((server) => ({ server, requests })),
      { server: await startOpa(workload), requests: allowed.map(asOpaCheck) },
    ],
    options,
  );

  const opa = results.at(-1);
  const { databaseUrl } = servers[0];
  const disk = databaseUrl && (await diskTable(databaseUrl));

  const [workspace] = workload.workspaces;
  const own = await decidedAs("allow", servers[0], await workload.groups(1000, 1, [workspace]));
  const followUp = {
    path: `/assistant/calls/${FRESH}/outcome`,
    headers: keyOf(workspace),
    body: { status: "succeeded" },
  };
  const pairs = await compare(
    servers.map((server) => ({ server, requests: own.map(asSubmit), followUp })),
    options,
  );

  return {
    tables: {
      submits: loadTable("submits", results, opa),
      outcomes: loadTable("requests", pairs, opa),
      ...(disk && { disk }),
    },
    bars: {
      "Allowed calls a second: Assent records each on disk, OPA records nothing": results.map(
        ({ name, rate }) => [name, rate],
      ),
    },
    targets: servers.map(({ name, database }, index) =>
      atLeast(
        `${name}: submits, to OPA's checks`,
        results[index].rate / opa.rate,
        TARGET[database],
      ),
    ),
  };
}
