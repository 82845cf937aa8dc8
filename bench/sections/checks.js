// `check` and `check/batch`, beside the general policy engines.
import { serveEach } from "../harness/assent.js";
import { compare } from "../harness/load.js";
import { requireAgreement } from "../peers/agree.js";
import { asCerbosRequest, cerbosDecisions, hasCerbos, startCerbos } from "../peers/cerbos.js";
import { asOpaBatch, asOpaCheck, startOpa } from "../peers/opa.js";
import { atLeast, atMost, loadTable } from "../report/figures.js";
import { asBatch, asCheck, warmValidators } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

const BATCH = 100;

export async function measure(options) {
  const workload = await createWorkload(options);
  const servers = await serveEach(options.database, workload);
  const opa = await startOpa(workload);
  const cerbos = hasCerbos() ? [await startCerbos()] : [];
  if (!hasCerbos()) console.error("Cerbos is left out. To get it: npm install --global cerbos.");

  async function race(groups, ours, opas) {
    const requests = groups.map(ours);
    const loads = [
      ...servers.map((server) => ({
        server,
        requests,
        verdicts: (body) => body.results ?? [body],
      })),
      { server: opa, requests: groups.map(opas), verdicts: (body) => [body].flat() },
      ...cerbos.map((server) => ({
        server,
        requests: groups.map((group) => asCerbosRequest(workload.catalog, group)),
        verdicts: cerbosDecisions,
      })),
    ];
    const { length } = await requireAgreement(loads);
    console.error(`All ${loads.length} servers agree on ${length} decisions.`);
    const all = await compare(loads, options);
    return { all, ours: all.slice(0, servers.length), opa: all[servers.length] };
  }

  await warmValidators(servers, workload, options);
  const batch = await race(await workload.groups(200, BATCH), asBatch, asOpaBatch);
  const single = await race(await workload.groups(2000, 1), asCheck, asOpaCheck);

  return {
    tables: {
      check: loadTable("checks", single.all, single.opa),
      batch: loadTable("decisions", batch.all, batch.opa, BATCH),
    },
    bars: {
      "Checks a second, one to a request": single.all.map(({ name, rate }) => [name, rate]),
      "Checks a second, 100 to a request": batch.all.map(({ name, rate }) => [name, rate * BATCH]),
    },
    targets: [
      ...single.ours.flatMap(({ name, rate, p99 }) => [
        atLeast(`${name}: checks, to OPA`, rate / single.opa.rate, 2),
        atMost(`${name}: p99 of a check, to OPA's`, p99 / single.opa.p99, 1),
      ]),
      ...batch.ours.map(({ name, rate }) =>
        atLeast(`${name}: batches of 100, to OPA`, rate / batch.opa.rate, 6),
      ),
    ],
  };
}
