import { validate as isUuid, v7 as uuid } from "uuid";
import type { Key, KeyList, KeyRequest, NewKey, Role } from "../contract/access.js";
import { EVERY_WORKSPACE } from "../contract/names.js";
import type { PageQuery } from "../contract/primitives.js";
import { futureInstant, invalidField, Problem } from "../contract/problem.js";
import type { Key as KeyRow, Prisma } from "../database/generated/client.js";
import { cutPage, pageById } from "../database/paging.js";
import type { Change, EventLog } from "../events/change.js";
import { hashSecret, newSecret } from "./identity.js";
import { isInstanceAdmin, type Principal } from "./principal.js";

export const KEY_PREFIX = "assent_key_";

export function createKey(log: EventLog, by: Principal, request: KeyRequest): Promise<NewKey> {
  const { name, role, user = null, instance = false } = request;
  if (instance && !isInstanceAdmin(by)) {
    throw new Problem("forbidden", "Only an instance admin makes instance keys.");
  }
  // An instance key can name its user on each request.
  if (!instance) requireUserOfMember(role, user);
  const expires_at = futureInstant("/expires_at", request.expires_at);
  const workspace = instance ? EVERY_WORKSPACE : by.workspace;
  return log.change((change) =>
    storeKey(change, {
      workspace,
      name,
      role,
      user,
      expires_at,
      session: false,
      created_by: by.actor,
    }),
  );
}

export function requireUserOfMember(role: Role, user: string | null): void {
  if (role === "member" && user === null) throw invalidField("/user", "is required of a member");
}

export async function storeKey(
  change: Change,
  fields: Omit<KeyRow, "id" | "hash" | "created_at">,
): Promise<NewKey> {
  const secret = newSecret(KEY_PREFIX);
  const row = await change.tx.key.create({
    data: { ...fields, id: uuid(), hash: hashSecret(secret), created_at: change.now },
  });
  const key = presentKey(row);
  change.emit({ workspace: row.workspace, type: "key.created", actor: row.created_by, data: key });
  return { ...key, secret };
}

export async function listKeys(log: EventLog, by: Principal, query: PageQuery): Promise<KeyList> {
  const { after, page } = pageById(query);
  const found = await log.database.prisma.key.findMany({
    where: { ...visibleTo(by), ...after },
    ...page,
  });
  const { rows, next_cursor } = cutPage(found, query, ({ id }) => id);
  return { keys: rows.map(presentKey), next_cursor };
}

export async function revokeKey(log: EventLog, by: Principal, id: string): Promise<void> {
  const revoked =
    isUuid(id) &&
    (await log.changeEverywhere((change) => removeKeys(change, by, { ...visibleTo(by), id })));
  if (!revoked) throw new Problem("not_found", "There is no key with that id.");
}

/** Returns how many it removed. */
export async function removeKeys(
  { tx, emit }: Change,
  { actor }: Principal,
  where: Prisma.KeyWhereInput,
): Promise<number> {
  const rows = await tx.key.findMany({ where });
  await tx.key.deleteMany({ where });
  for (const row of rows) {
    emit({ workspace: row.workspace, type: "key.revoked", actor, data: presentKey(row) });
  }
  return rows.length;
}

const visibleTo = (principal: Principal): Prisma.KeyWhereInput => ({
  workspace: {
    in: [principal.workspace, ...(isInstanceAdmin(principal) ? [EVERY_WORKSPACE] : [])],
  },
});

const presentKey = (row: KeyRow): Key => ({
  id: row.id,
  name: row.name,
  role: row.role as Role,
  user: row.user,
  workspace: row.workspace === EVERY_WORKSPACE ? null : row.workspace,
  instance: row.workspace === EVERY_WORKSPACE,
  expires_at: row.expires_at?.toISOString() ?? null,
  created_at: row.created_at.toISOString(),
  created_by: row.created_by,
});
