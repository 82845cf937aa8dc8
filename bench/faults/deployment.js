import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";
import { ASSENT, OPERATOR_KEY } from "../harness/assent.js";
import { freePort, launch, printed } from "../harness/programs.js";
import { atEnd, scratchFile } from "../harness/scratch.js";
import { startProvider, startReceiver } from "./outside.js";

/** Node.js 20 cannot import the tests' TypeScript by itself. */
const fromTests = async (name) =>
  (await runnerImport(fileURLToPath(new URL(`../../test/support/${name}.ts`, import.meta.url))))
    .module;

/** Two replicas on a PostgreSQL server of their own, or one embedded server, stored in `folder`. */
export async function startDeployment(database, folder) {
  const cluster = database === "PostgreSQL" ? await startPostgres(folder) : undefined;
  const [provider, receiver] = [await startProvider(), await startReceiver()];
  const env = {
    ...provider.env,
    ASSENT_CATALOG: scratchFile("tools.json", { tools: (await fromTests("catalog")).sampleTools }),
    ASSENT_DATA: join(folder, "assent"),
    ASSENT_DATABASE_URL: cluster?.url,
    ASSENT_OPERATOR_KEY: OPERATOR_KEY,
    ASSENT_WEBHOOK_ALLOW_PRIVATE: "true",
  };
  const replicas = await Promise.all((cluster ? [env, env] : [env]).map(startReplica));
  return {
    cluster,
    provider,
    receiver,
    replicas,
    databaseFolder: cluster?.data ?? join(env.ASSENT_DATA, "database"),
    /** The processes that write to it. */
    writers: () =>
      cluster
        ? cluster.pids()
        : [replicas[0].process].filter(({ ended }) => !ended).map(({ pid }) => pid),
  };
}

async function startPostgres(folder) {
  const cluster = await (await fromTests("postgres")).startCluster(folder);
  atEnd(() => cluster.close());

  function pids() {
    try {
      const [pid] = readFileSync(join(cluster.data, "postmaster.pid"), "utf8").split("\n");
      const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8");
      return `${pid} ${children}`.match(/\d+/g);
    } catch (error) {
      if (error.code === "ENOENT") return []; // It has stopped.
      throw error;
    }
  }
  return { ...cluster, pids };
}

async function startReplica(env) {
  const port = await freePort();
  const replica = {
    url: `http://127.0.0.1:${port}`,
    process: undefined,
    /** Log lines about the requests that got a 500. */
    errors: [],
    async start() {
      const command = [...ASSENT, "serve", `--port=${port}`];
      replica.process = launch(command, { env, stopSignal: "SIGKILL" });
      replica.process.child.stderr.on("data", (text) => {
        replica.errors.push(...(String(text).match(/^.*"internal_error".*$/gm) ?? []));
      });
      await printed(replica.process, /listening on/);
    },
  };
  await replica.start();
  return replica;
}
