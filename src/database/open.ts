import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Logger } from "pino";
import { every } from "../every.js";
import type { Engine } from "./embedded/engine.js";
import { maintain, MAINTENANCE_MS } from "./embedded/maintenance.js";
import { type Prisma, PrismaClient } from "./generated/client.js";
import { migrate } from "./migrate.js";
import { pipelined, type Query } from "./pipeline.js";
import { watchSockets } from "./sockets.js";

export interface Database {
  /** On the embedded database there is one connection: inside a transaction, use only `tx`. */
  prisma: PrismaClient;
  /** For the few statements that a benchmark showed to be too slow through Prisma. */
  pool: pg.Pool;
  /** For following the event log, which must not wait behind other work. */
  followerPool: pg.Pool;
  /** For new calls, which must not wait behind other work either. */
  pipeline: Query;
  /** The embedded database has no other replica. */
  embedded: boolean;
  close: () => Promise<void>;
}

/** How a server's connections are named in `pg_stat_activity`. */
export const SERVER_NAME = "assent";

export type Transaction = Prisma.TransactionClient;

/** Connects to a PostgreSQL server's URL or to the embedded engine, and migrates. */
export async function openDatabase(source: string | Engine, log: Logger): Promise<Database> {
  const embedded = typeof source !== "string";
  const sockets = watchSockets();
  const pool = openPool(source, { max: 10, stream: sockets.create });
  const followerPool = embedded
    ? pool
    : serverPool(source, { max: 1, connectionTimeoutMillis: 2000, query_timeout: 2000 });
  const pipelinePool = embedded
    ? pool
    : serverPool(source, { max: 1, pipeline: true, stream: sockets.create });
  // The follower is never idle, so it is the first to notice that the database has gone silent.
  followerPool.on("release", (error?: Error) => {
    if (error?.message === "Query read timeout") sockets.dropSilent();
  });

  try {
    await migrate(pool);
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Error(`The database cannot be opened: ${message || code}.`, { cause: error });
  }

  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    errorFormat: "minimal",
    transactionOptions: { maxWait: 30_000, timeout: 120_000 },
  });
  const stopMaintenance = embedded
    ? every(MAINTENANCE_MS, "maintenance", log, () => maintain(pool))
    : undefined;

  async function close(): Promise<void> {
    await stopMaintenance?.();
    await prisma.$disconnect();
    await Promise.all([...new Set([pool, followerPool, pipelinePool])].map((each) => each.end()));
    if (embedded) await source.close();
  }

  return { prisma, pool, followerPool, pipeline: pipelined(pipelinePool), embedded, close };
}

/** Connections to either engine, with nothing migrated. `options` are for a PostgreSQL server. */
export const openPool = (source: string | Engine, options: pg.PoolConfig): pg.Pool =>
  typeof source === "string" ? serverPool(source, options) : embeddedPool(source);

const embeddedPool = (engine: Engine) =>
  createPool({
    stream: () => engine.connect(),
    user: "postgres",
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });

const serverPool = (connectionString: string, options: pg.PoolConfig) =>
  createPool({
    connectionString,
    application_name: SERVER_NAME,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    ...options,
  });

/** A lost connection fails its queries and leaves the pool. Unheard, it would end the process. */
function createPool(config: pg.PoolConfig): pg.Pool {
  const ignore = () => {};
  return new pg.Pool(config)
    .on("error", ignore)
    .on("connect", (client) => client.on("error", ignore));
}
