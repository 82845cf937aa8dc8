import type { Principal } from "../access/principal.js";
import type { Call } from "../contract/calls.js";
import type { Prisma } from "../database/generated/client.js";
import type { Change } from "../events/change.js";
import { callEvent } from "./call-events.js";
import { visibleCall } from "./find.js";
import type { Ledger } from "./ledger.js";
import { presentCall } from "./present.js";
import { notPending } from "./resolve.js";
import { isOpen, isOverdue } from "./row.js";

export async function cancelCall(ledger: Ledger, by: Principal, id: string): Promise<Call> {
  const rules = await ledger.viewOf(by.workspace);
  const call = await ledger.change(async (change) => {
    const found = await visibleCall(change.tx, by, id);
    if (found.cancelled_by === by.actor) return found;
    if (isOverdue(found, change.now)) throw notPending("expired");
    if (!isOpen(found)) throw notPending(found.status);
    await cancelOpenCalls(ledger, change, by, { id });
    return visibleCall(change.tx, by, id);
  });
  return presentCall(ledger, rules, call);
}

/** Cancels the workspace's pending and approved calls that pass the filter. */
export async function cancelOpenCalls(
  { publicUrl }: Ledger,
  { tx, now, emit }: Change,
  { workspace, actor }: Principal,
  filter: Prisma.CallWhereInput,
): Promise<void> {
  const unexpired = { OR: [{ expires_at: null }, { expires_at: { gt: now } }] };
  const where = { AND: [filter, unexpired], workspace };
  const data = { status: "cancelled", reason: "cancelled", key: null, cancelled_by: actor };
  await tx.call.updateMany({ where: { ...where, status: "approved" }, data });
  const cards = await tx.call.updateManyAndReturn({
    where: { ...where, status: "pending" },
    data: { ...data, resolved_by: actor, resolved_at: now },
    select: { id: true, thread_id: true, tool_call_id: true, tool: true, user: true },
  });
  for (const card of cards) {
    emit(callEvent(publicUrl, { ...card, workspace, status: "cancelled" }, actor));
  }
}
