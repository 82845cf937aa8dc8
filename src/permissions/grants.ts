import { hash } from "node:crypto";
import { stringify as canonicalJson } from "safe-stable-stringify";
import { validate as isUuid, v7 as uuid } from "uuid";
import { onlyUser, type Principal } from "../access/principal.js";
import type { Catalog } from "../catalog/tool.js";
import type { Grant, GrantList, GrantQuery, GrantRequest } from "../contract/grants.js";
import { defaults } from "../contract/limits.js";
import { futureInstant, invalidField, Problem } from "../contract/problem.js";
import type { Grant as GrantRow, Prisma } from "../database/generated/client.js";
import { fromJsonText, toJsonText } from "../database/json-text.js";
import { cutPage, pageById } from "../database/paging.js";
import type { Change } from "../events/change.js";
import { checkWhere, whyNotGrantable } from "./grantable.js";
import type { Permissions } from "./permissions.js";
import type { GrantEvent } from "./views.js";

export interface Granted {
  grant: Grant;
  /** False if it replaced a grant with the same key, thread, user and `where`. */
  created: boolean;
}

export function createGrant(
  permissions: Permissions,
  by: Principal,
  request: GrantRequest,
): Promise<Granted> {
  const { catalog } = permissions;
  const cause = whyNotGrantable(catalog, request.key);
  if (cause) throw invalidField("/key", `${JSON.stringify(request.key)} ${cause}`, "not_grantable");
  if (request.where) checkWhere(catalog.byName.get(request.key), request.where);
  futureInstant("/expires_at", request.expires_at);
  return permissions.changeEverywhere((change) => storeGrant(change, catalog, by, request));
}

/** Makes a grant that is known to be valid, as part of a `changeEverywhere`. */
export async function storeGrant(
  { tx, now, emit }: Change,
  catalog: Catalog,
  { workspace, actor }: Principal,
  { key, thread_id, user, where, expires_at }: GrantRequest,
): Promise<Granted> {
  const id = uuid();
  const terms: object = { key, thread_id, user, where };
  const identity = hash("sha256", canonicalJson(terms), "base64url");
  const threadExpiry = new Date(now.getTime() + defaults.threadGrantSeconds * 1000);
  const renewed = {
    fingerprint: catalog.byName.get(key)?.fingerprint ?? null,
    expires_at: expires_at ? new Date(expires_at) : thread_id ? threadExpiry : null,
    created_at: now,
    created_by: actor,
  };
  const row = await tx.grant.upsert({
    where: { workspace_identity: { workspace, identity } },
    create: { id, workspace, key, identity, thread_id, user, where: toJsonText(where), ...renewed },
    update: renewed,
  });
  emit({ workspace, type: "grant.created", actor, data: eventOf(row, catalog) });
  return { grant: presentGrant(row, catalog), created: row.id === id };
}

export async function listGrants(
  { database, catalog }: Permissions,
  by: Principal,
  query: GrantQuery,
): Promise<GrantList> {
  const { after, page } = pageById(query);
  const user = onlyUser(by);
  const standing = { thread_id: null, user: null, where: null };
  const found = await database.prisma.grant.findMany({
    where: {
      workspace: by.workspace,
      key: query.key,
      ...after,
      ...(user !== undefined && { OR: [{ user }, { user: null }] }),
      ...(query.standing !== undefined && (query.standing ? standing : { NOT: standing })),
    },
    ...page,
  });
  const { rows, next_cursor } = cutPage(found, query, ({ id }) => id);
  return { grants: rows.map((row) => presentGrant(row, catalog)), next_cursor };
}

export async function revokeGrant(permissions: Permissions, by: Principal, id: string) {
  const revoked = isUuid(id) && (await revokeGrants(permissions, by, { id }));
  if (!revoked) throw new Problem("not_found", "There is no grant with that id.");
}

export const revokeGrants = (
  permissions: Permissions,
  by: Principal,
  filter: { id: string } | { key: string },
): Promise<number> =>
  permissions.changeEverywhere((change) => removeGrants(change, permissions.catalog, by, filter));

/** Removes the workspace's grants that pass the filter, and returns how many. */
export async function removeGrants(
  { tx, emit }: Change,
  catalog: Catalog,
  { workspace, actor }: Principal,
  filter: Prisma.GrantWhereInput,
): Promise<number> {
  const where = { ...filter, workspace };
  const rows = await tx.grant.findMany({ where });
  await tx.grant.deleteMany({ where });
  for (const row of rows) {
    emit({ workspace, type: "grant.revoked", actor, data: eventOf(row, catalog) });
  }
  return rows.length;
}

const presentGrant = (row: GrantRow, catalog: Catalog): Grant => ({
  id: row.id,
  key: row.key,
  expires_at: row.expires_at?.toISOString() ?? null,
  thread_id: row.thread_id,
  user: row.user,
  where: fromJsonText(row.where),
  status: statusOf(row, catalog),
  created_at: row.created_at.toISOString(),
  created_by: row.created_by,
});

const eventOf = (row: GrantRow, catalog: Catalog): GrantEvent => ({
  ...presentGrant(row, catalog),
  fingerprint: row.fingerprint,
});

function statusOf({ key, expires_at, fingerprint }: GrantRow, catalog: Catalog): Grant["status"] {
  if (expires_at && expires_at.getTime() <= Date.now()) return "expired";
  const changed = fingerprint !== (catalog.byName.get(key)?.fingerprint ?? null);
  return changed || whyNotGrantable(catalog, key) ? "stale" : "live";
}
