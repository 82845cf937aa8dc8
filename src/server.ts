import { setMaxListeners } from "node:events";
import type { AddressInfo } from "node:net";
import { ensureOperatorKey } from "./access/operator-key.js";
import { buildApp } from "./app.js";
import { loadCatalog } from "./catalog/load.js";
import type { Engine } from "./database/embedded/engine.js";
import { openDatabase } from "./database/open.js";
import { createLog } from "./log.js";
import { startServices } from "./services.js";
import type { Settings } from "./settings.js";
import { builderTools } from "./threads/start.js";

export interface Server {
  /** Where this machine reaches it. */
  url: string;
  toolCount: number;
  close: () => Promise<void>;
}

/** Loads the catalogue, opens the database (a PostgreSQL URL or the embedded engine), and listens. */
export async function startServer(settings: Settings, source: string | Engine): Promise<Server> {
  const log = createLog(settings.logLevel);
  const catalog = await loadCatalog(settings.catalog, builderTools(settings));
  const operatorKey = settings.operatorKey ?? ensureOperatorKey(settings.data);
  const database = await openDatabase(source, log);

  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  let publicUrl = settings.publicUrl ?? null;
  const services = await startServices({
    settings,
    log,
    catalog,
    database,
    operatorKey,
    publicUrl: () => publicUrl,
    shutdown: stopping.signal,
  });
  const app = await buildApp(services);

  async function close(): Promise<void> {
    stopping.abort();
    await app.close();
    await services.close();
  }

  const { host, port } = settings;
  try {
    await app.listen({ host, port, backlog: 4096 });
  } catch (error) {
    await close();
    throw listenError(error as NodeJS.ErrnoException, `${host}:${port}`);
  }

  const bound = app.server.address() as AddressInfo;
  const url = `http://${reachable(host)}:${bound.port}`;
  if (/^(127\.|::1$)/.test(bound.address)) publicUrl ??= url;
  return { url, toolCount: catalog.tools.length, close };
}

function reachable(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "127.0.0.1";
  return host.includes(":") ? `[${host}]` : host;
}

function listenError(error: NodeJS.ErrnoException, address: string): Error {
  if (error.code === "EADDRINUSE") {
    return new Error(`The port of ${address} is already in use. Choose another with --port.`);
  }
  return error.syscall ? new Error(`Cannot listen on ${address}: ${error.message}.`) : error;
}
