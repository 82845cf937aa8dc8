import type { Principal } from "../access/principal.js";
import { defaults } from "../contract/limits.js";
import { EVERY_TOOL, EVERY_WORKSPACE } from "../contract/names.js";
import type { PageQuery } from "../contract/primitives.js";
import { invalidField } from "../contract/problem.js";
import type { Restriction, RestrictionList } from "../contract/restrictions.js";
import type { Restriction as RestrictionRow } from "../database/generated/client.js";
import { cutPage, invalidCursor } from "../database/paging.js";
import type { Tightened } from "../policy/rules.js";
import type { Permissions } from "./permissions.js";

export function setRestriction(
  permissions: Permissions,
  { workspace, actor }: Principal,
  key: string,
  decision: Tightened,
): Promise<Restriction> {
  const { byName, byFamily } = permissions.catalog;
  if (key !== EVERY_TOOL && !byName.has(key) && !byFamily.has(key)) {
    throw invalidField("/key", `${JSON.stringify(key)} names no tool and no family:<area>`);
  }
  return permissions.changeEverywhere(async ({ tx, now, emit }) => {
    const where = { workspace_key: { workspace, key } };
    const before = await tx.restriction.findUnique({ where });
    if (before?.decision === decision) return presentRestriction(before);
    const row = { workspace, key, decision, created_at: now, created_by: actor };
    await tx.restriction.upsert({ where, create: row, update: row });
    emit({ workspace, type: "restriction.set", actor, data: presentRestriction(row) });
    return presentRestriction(row);
  });
}

/** The key need not name anything: a restriction outlives its tool. */
export function liftRestriction(
  permissions: Permissions,
  { workspace, actor }: Principal,
  key: string,
): Promise<void> {
  return permissions.changeEverywhere(async ({ tx, emit }) => {
    const where = { workspace_key: { workspace, key } };
    const row = await tx.restriction.findUnique({ where });
    if (!row) return;
    await tx.restriction.delete({ where });
    emit({ workspace, type: "restriction.removed", actor, data: presentRestriction(row) });
  });
}

export async function listRestrictions(
  { database }: Permissions,
  { workspace }: Principal,
  query: PageQuery,
): Promise<RestrictionList> {
  const found = await database.prisma.restriction.findMany({
    where: { workspace: { in: [EVERY_WORKSPACE, workspace] }, ...after(query.cursor) },
    orderBy: [{ workspace: "asc" }, { key: "asc" }], // `*` sorts before every workspace id.
    take: (query.limit ?? defaults.pageSize) + 1,
  });
  const { rows, next_cursor } = cutPage(found, query, (last) =>
    Buffer.from(`${last.workspace} ${last.key}`).toString("base64url"),
  );
  return { restrictions: rows.map(presentRestriction), next_cursor };
}

function after(cursor: string | undefined) {
  if (cursor === undefined) return {};
  const text = Buffer.from(cursor, "base64url").toString();
  const [, workspace, key] = /^([!-~]+) (\P{Cc}+)$/u.exec(text) ?? [];
  if (key === undefined) throw invalidCursor();
  return { OR: [{ workspace: { gt: workspace } }, { workspace, key: { gt: key } }] };
}

const presentRestriction = (row: RestrictionRow): Restriction => ({
  key: row.key,
  decision: row.decision as Tightened,
  inherited: row.workspace === EVERY_WORKSPACE,
  created_at: row.created_at.toISOString(),
  created_by: row.created_by,
});
