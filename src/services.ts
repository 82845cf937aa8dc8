import type { Logger } from "pino";
import { type Authenticate, createAuthenticator } from "./access/authenticate.js";
import { EXPIRY_SWEEP_MS } from "./calls/expire.js";
import type { PublicUrl } from "./calls/call-events.js";
import { type Ledger, openLedger } from "./calls/ledger.js";
import type { Catalog } from "./catalog/tool.js";
import type { Database } from "./database/open.js";
import { createQueue, type Queue } from "./database/queue.js";
import { createEventLog } from "./events/change.js";
import { startFeed } from "./events/feed.js";
import { CALL_EVENTS } from "./events/stored.js";
import { every } from "./every.js";
import { createMetrics, type Metrics } from "./metrics.js";
import { createViews } from "./permissions/views.js";
import type { Settings } from "./settings.js";
import { removeOld, retentionSweepMs } from "./workspaces/retention.js";

/** The running parts of one replica. Each operation takes only the slice of this that it needs. */
export interface Services extends Ledger {
  settings: Settings;
  log: Logger;
  metrics: Metrics;
  authenticate: Authenticate;
  queue: Queue;
  /** Stops the background work and closes the database. */
  close: () => Promise<void>;
}

export interface Parts {
  settings: Settings;
  log: Logger;
  catalog: Catalog;
  database: Database;
  operatorKey: string;
  publicUrl: PublicUrl;
  shutdown: AbortSignal;
}

export async function startServices(parts: Parts): Promise<Services> {
  const { settings, log, catalog, database, shutdown } = parts;
  const metrics = createMetrics();
  const feed = await startFeed(database, log);
  const events = createEventLog(database, feed);
  const verifyJwt =
    settings.jwt && (await import("./access/jwt.js")).createJwtVerifier(settings.jwt);

  // Keys and views subscribe to the feed first, so that whoever an event wakes finds them current.
  const authenticate = createAuthenticator(events, parts.operatorKey, verifyJwt);
  const permissions = { ...events, catalog, viewOf: createViews(events), count: metrics.count };
  const ledger = await openLedger(permissions, parts.publicUrl, shutdown);
  const queue = createQueue(database, log);

  feed.subscribe({
    event({ id, type, workspace, actor, data }) {
      const level = CALL_EVENTS.includes(type) ? "debug" : "info";
      log[level]({ event: id, workspace, actor, subject: data.key ?? data.id }, type);
    },
    reset() {},
  });
  metrics.gauge("assent_held_submits", "Submits that wait for a person.", ledger.waiters.count);
  metrics.gauge("assent_last_event", "The newest event that this replica has read.", feed.position);

  const stops = [every(EXPIRY_SWEEP_MS, "expiring calls", log, ledger.expireOverdue)];
  const days = settings.retentionDays;
  if (days !== undefined) {
    const sweep = () => removeOld(database, days, shutdown);
    stops.push(every(retentionSweepMs(days), "retention", log, sweep, 1000));
  }

  async function close(): Promise<void> {
    await Promise.all([queue.close(), ...stops.map((stop) => stop())]);
    await feed.close();
    await database.close();
  }

  return { ...ledger, settings, log, metrics, authenticate, queue, close };
}
