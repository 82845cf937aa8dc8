import { readFileSync } from "node:fs";
import { answering, cores, findProgram, freePort, launch } from "../harness/programs.js";
import { scratchFile, scratchFolder } from "../harness/scratch.js";
import { toolFacts, workspaceFacts } from "./facts.js";

export const hasCerbos = () => findProgram("cerbos") !== undefined;

export async function startCerbos() {
  const policy = readFileSync(new URL("cerbos-policy.yaml", import.meta.url), "utf8");
  const address = `127.0.0.1:${await freePort()}`;
  const config = scratchFile("config.json", {
    server: {
      httpListenAddr: address,
      grpcListenAddr: `127.0.0.1:${await freePort()}`,
      metricsEnabled: false,
      requestLimits: { maxResourcesPerRequest: 100 },
    },
    storage: { driver: "disk", disk: { directory: scratchFolder({ "tool.yaml": policy }) } },
    telemetry: { disabled: true },
  });
  const server = launch(
    [findProgram("cerbos"), "server", `--config=${config}`, "--log-level=error"],
    {
      core: cores.server,
      env: { GOGC: "1000", CERBOS_NO_TELEMETRY: "1" },
    },
  );
  await answering(server, `http://${address}/_cerbos/health`);
  return { name: "Cerbos", url: `http://${address}`, pids: [server.pid] };
}

/** Cerbos keeps no data, so a request brings the tools' classes and the settings that bear on them. */
export function asCerbosRequest(catalog, { workspace, checks }) {
  const tools = checks.map(({ tool }) => catalog.byName.get(tool));
  const keys = new Set(tools.flatMap((tool) => [tool?.name, tool?.family]));
  const grants = workspace.grants.filter(({ key }) => keys.has(key));
  return {
    path: "/api/check/resources",
    body: {
      principal: {
        id: workspace.id,
        roles: ["runtime"],
        attr: workspaceFacts({ ...workspace, grants }),
      },
      resources: checks.map(({ tool, input, user }, index) => ({
        actions: ["run", "ask"],
        resource: {
          kind: "tool",
          id: tool,
          attr: { ...(tools[index] && toolFacts(tools[index])), input, user },
        },
      })),
    },
  };
}

export const cerbosDecisions = ({ results }) =>
  results.map(({ actions: { run, ask } }) => ({
    decision: run === "EFFECT_ALLOW" ? "allow" : ask === "EFFECT_ALLOW" ? "ask" : "deny",
  }));
