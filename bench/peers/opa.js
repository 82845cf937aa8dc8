import { fileURLToPath } from "node:url";
import { answering, cores, freePort, launch, requireProgram } from "../harness/programs.js";
import { scratchFile } from "../harness/scratch.js";
import { toolFacts, workspaceFacts } from "./facts.js";

const POLICY = fileURLToPath(new URL("policy.rego", import.meta.url));

/** Tuned for speed: data in its own form, rare garbage collection, no log, no authentication. */
export async function startOpa({ catalog, workspaces }) {
  const data = scratchFile("data.json", {
    tools: Object.fromEntries(catalog.tools.map((tool) => [tool.name, toolFacts(tool)])),
    workspaces: Object.fromEntries(workspaces.map((each) => [each.id, workspaceFacts(each)])),
  });
  const address = `127.0.0.1:${await freePort()}`;
  const flags = ["--skip-version-check", "--log-level=error", "--optimize-store-for-read-speed"];
  const server = launch(
    [requireProgram("opa"), "run", "--server", `--addr=${address}`, ...flags, POLICY, data],
    { core: cores.server, env: { GOGC: "1000" } },
  );
  await answering(server, `http://${address}/health`);
  return { name: "OPA", url: `http://${address}`, pids: [server.pid] };
}

export const asOpaCheck = ({ workspace, checks }) => ({
  path: "/v0/data/assent/decision",
  body: { workspace: workspace.id, check: checks[0] },
});

export const asOpaBatch = ({ workspace, checks }) => ({
  path: "/v0/data/assent/decisions",
  body: { workspace: workspace.id, checks },
});
