// The tool list, beside a bare route that sends the same bytes.
import { fileURLToPath } from "node:url";
import { serve } from "../harness/assent.js";
import { compare, send } from "../harness/load.js";
import { cores, launch, printed } from "../harness/programs.js";
import { scratchFile } from "../harness/scratch.js";
import { atLeast, loadTable } from "../report/figures.js";
import { keyOf } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

const BARE_SERVER = fileURLToPath(new URL("../peers/bare-server.js", import.meta.url));

async function startBare(text) {
  const command = [process.execPath, BARE_SERVER, scratchFile("tools.json", text)];
  const server = launch(command, { core: cores.server });
  const [, url] = await printed(server, /listening on (\S+)\n/);
  return { name: "bare Fastify", url, pids: [server.pid] };
}

export async function measure(options) {
  const workload = await createWorkload(options);
  const server = await serve(options.database[0], workload);
  const requests = workload.workspaces.map((workspace) => ({
    path: "/assistant/tools/",
    headers: keyOf(workspace),
  }));
  const first = requests.slice(0, 1);

  const [one, all, bare] = await compare(
    [
      { name: "Assent, one workspace", server, requests: first },
      { name: "Assent, 1,000 workspaces in turn", server, requests },
      { server: await startBare(await send(server, first[0])), requests: first },
    ],
    options,
  );
  return {
    tables: { tools: loadTable("lists", [one, all, bare], bare) },
    targets: [one, all].map(({ name, rate }) =>
      atLeast(`${name}: tool lists, to bare Fastify`, rate / bare.rate, 0.8),
    ),
  };
}
