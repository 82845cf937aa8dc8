import { randomBytes } from "node:crypto";
import { validate as isUuid, v7 as uuid } from "uuid";
import type { Principal } from "../access/principal.js";
import { EVENT_ID, type EventType } from "../contract/events.js";
import { defaults } from "../contract/limits.js";
import type { PageQuery } from "../contract/primitives.js";
import { invalidField, Problem } from "../contract/problem.js";
import {
  type DeliveryFailure,
  type DeliveryFailureList,
  MOST_WEBHOOKS,
  type NewWebhook,
  type Webhook,
  type WebhookList,
  type WebhookRequest,
} from "../contract/webhooks.js";
import type { Delivery, Webhook as WebhookRow } from "../database/generated/client.js";
import { cutPage, invalidCursor, pageById } from "../database/paging.js";
import type { EventLog } from "../events/change.js";
import { namesPrivateHost, NOT_PUBLIC } from "./address.js";

const notFound = () => new Problem("not_found", "There is no webhook with that id.");

export function createWebhook(
  log: EventLog & { settings: { webhookAllowPrivate: boolean } },
  { workspace, actor }: Principal,
  request: WebhookRequest,
): Promise<NewWebhook> {
  const url = readUrl(request.url, log.settings.webhookAllowPrivate);
  const types = [...new Set(request.types)];
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  // Under the event log's lock: racing requests cannot pass the limit, and no later event is missed.
  return log.change(async ({ tx, now }) => {
    if ((await tx.webhook.count({ where: { workspace } })) >= MOST_WEBHOOKS) {
      const detail = `The workspace has ${MOST_WEBHOOKS} webhooks. Delete one first.`;
      throw new Problem("limit_reached", detail);
    }
    const row = await tx.webhook.create({
      data: { id: uuid(), workspace, url, types, secret, created_at: now, created_by: actor },
    });
    return { ...presentWebhook(row), secret };
  });
}

function readUrl(text: string, allowPrivate: boolean): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw invalidField("/url", "must be an http:// or https:// URL");
  }
  if (url.username || url.password) {
    throw invalidField("/url", "must hold no user name or password: verify the signature instead");
  }
  if (!allowPrivate && namesPrivateHost(url)) throw invalidField("/url", NOT_PUBLIC);
  return url.href;
}

export async function listWebhooks(
  { database }: EventLog,
  { workspace }: Principal,
  query: PageQuery,
): Promise<WebhookList> {
  const { after, page } = pageById(query);
  const found = await database.prisma.webhook.findMany({ where: { workspace, ...after }, ...page });
  const { rows, next_cursor } = cutPage(found, query, ({ id }) => id);
  return { webhooks: rows.map(presentWebhook), next_cursor };
}

/** What it had yet to send goes with it. */
export async function deleteWebhook(log: EventLog, { workspace }: Principal, id: string) {
  if (!isUuid(id)) throw notFound();
  // The wait lets a batch that another replica has just read set out before the answer does.
  const { count } = await log.changeEverywhere(({ tx }) =>
    tx.webhook.deleteMany({ where: { id, workspace } }),
  );
  if (count === 0) throw notFound();
}

export async function listFailures(
  { database: { prisma } }: EventLog,
  { workspace }: Principal,
  id: string,
  query: PageQuery,
): Promise<DeliveryFailureList> {
  const { cursor, limit = defaults.pageSize } = query;
  if (cursor !== undefined && !new RegExp(EVENT_ID).test(cursor)) throw invalidCursor();
  if (!isUuid(id) || !(await prisma.webhook.count({ where: { id, workspace } }))) throw notFound();
  const found = await prisma.delivery.findMany({
    where: {
      webhook_id: id,
      error: { not: null },
      event_id: { lt: cursor === undefined ? undefined : BigInt(cursor) },
    },
    orderBy: { event_id: "desc" },
    take: limit + 1,
  });
  const { rows, next_cursor } = cutPage(found, query, ({ event_id }) => String(event_id));
  return { failures: rows.map(presentFailure), next_cursor };
}

const presentWebhook = (row: WebhookRow): Webhook => ({
  id: row.id,
  url: row.url,
  types: row.types.length > 0 ? (row.types as EventType[]) : null,
  failing: row.last_error !== null,
  disabled: row.disabled,
  paused_until:
    row.paused_until && row.paused_until > new Date() ? row.paused_until.toISOString() : null,
  last_error: row.last_error,
  last_attempt_at: row.last_attempt_at?.toISOString() ?? null,
  created_at: row.created_at.toISOString(),
  created_by: row.created_by,
});

const presentFailure = (row: Delivery): DeliveryFailure => ({
  event_id: Number(row.event_id),
  event_type: row.type as EventType,
  status: row.due_at ? "retrying" : "abandoned",
  attempts: row.attempts,
  error: row.error ?? "",
  last_attempt_at: (row.last_attempt_at ?? row.at).toISOString(),
  next_attempt_at: row.due_at?.toISOString() ?? null,
});
