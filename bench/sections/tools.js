// The tool list, beside a bare route that sends the same bytes.
import { fileURLToPath } from "node:url";
import { serve } from "../harness/assent.js";
import { compare, send } from "../harness/load.js";
import { cores, launch, printed } from "../harness/programs.js";
import { scratchFolder } from "../harness/scratch.js";
import { atLeast, loadTable } from "../report/figures.js";
import { keyOf } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

const BARE_SERVER = fileURLToPath(new URL("../peers/bare-server.js", import.meta.url));

/** Gives each request the answer that `server` gave it. */
async function startBare(server, requests) {
  const lists = {};
  for (const request of requests) lists[request.headers["X-API-Key"]] = await send(server, request);
  const command = [process.execPath, BARE_SERVER, scratchFolder(lists)];
  const bare = launch(command, { core: cores.server });
  const [, url] = await printed(bare, /listening on (\S+)\n/);
  return { url, pids: [bare.pid], compilesAsItRuns: true };
}

export async function measure(options) {
  const workload = await createWorkload(options);
  const server = await serve(options.database[0], workload);
  const requests = workload.workspaces.map((workspace) => ({
    path: "/assistant/tools/",
    headers: keyOf(workspace),
  }));
  const first = requests.slice(0, 1);

  const bare = await startBare(server, requests);

  const [one, bareOne, all, bareAll] = await compare(
    [
      { name: "Assent, one workspace", server, requests: first },
      { name: "bare Fastify, one list", server: bare, requests: first },
      { name: "Assent, 1,000 workspaces in turn", server, requests },
      { name: "bare Fastify, their 1,000 lists", server: bare, requests },
    ],
    options,
  );
  const target = ({ name, rate }, peer) =>
    atLeast(`${name}: tool lists, to bare Fastify`, rate / peer.rate, 0.8);
  return {
    tables: { tools: loadTable("lists", [one, bareOne, all, bareAll], bareOne) },
    targets: [target(one, bareOne), target(all, bareAll)],
  };
}
