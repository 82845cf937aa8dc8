import { fileURLToPath } from "node:url";
import { pino } from "pino";
import { createClient } from "../../dist/client/index.js";
import { startEngine } from "../../dist/database/embedded/engine.js";
import { openDatabase } from "../../dist/database/open.js";
import { storeWorkspaces } from "../workload/store.js";
import { startPostgres } from "./postgres.js";
import { cores, launch, printed } from "./programs.js";
import { scratchFolder } from "./scratch.js";

export const DATABASES = ["PostgreSQL", "embedded"];
export const OPERATOR_KEY = "operator-key-of-the-benchmark-0123456789";

/** The command line. */
export const ASSENT = [
  process.execPath,
  fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url)),
];

/** A new database that holds the workload's workspaces, and whatever `fill` adds through SQL. */
export async function createStore(database, workload, fill) {
  const postgres = database === "PostgreSQL" ? await startPostgres(cores.load) : undefined;
  const store = { database, postgres, data: scratchFolder(), catalog: workload.catalog.paths };
  const opened = await openDatabase(postgres?.url ?? startEngine(store.data), pino());
  try {
    await storeWorkspaces(opened.pool, workload);
    await fill?.(opened.pool);
    await opened.pool.query("VACUUM ANALYZE");
    await opened.pool.query("CHECKPOINT");
  } finally {
    await opened.close();
  }
  return store;
}

/** `assent serve` with default settings. `pids` are the processes that work for it. */
export async function startAssent(store, { env, ...placement } = {}) {
  const { postgres, data, catalog } = store;
  const server = launch(
    [...ASSENT, "serve", "--port=0", ...catalog.map((path) => `--catalog=${path}`)],
    {
      core: cores.server,
      ...placement,
      env: {
        ASSENT_DATA: data,
        ASSENT_DATABASE_URL: postgres?.url,
        ASSENT_OPERATOR_KEY: OPERATOR_KEY,
        ...env,
      },
    },
  );
  const [, url] = await printed(server, /listening on (\S+)\n/);
  return {
    name: `Assent, ${store.database}`,
    database: store.database,
    url,
    compilesAsItRuns: true,
    databaseUrl: postgres?.url,
    pid: server.pid,
    pids: postgres ? [server.pid, postgres.pid] : [server.pid],
    stop: server.stop,
    adminOf: (workspace) => createClient({ url, key: OPERATOR_KEY, workspace: workspace.id }),
  };
}

export const serve = async (database, workload, options) =>
  startAssent(await createStore(database, workload), options);

export const serveEach = (databases, workload) =>
  Promise.all(databases.map((database) => serve(database, workload)));
