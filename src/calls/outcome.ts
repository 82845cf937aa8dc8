import type { Principal } from "../access/principal.js";
import type { Call, OutcomeRequest } from "../contract/calls.js";
import { Problem } from "../contract/problem.js";
import { toJsonText } from "../database/json-text.js";
import { visibleCall, visibleWhere } from "./find.js";
import type { Ledger } from "./ledger.js";
import { presentCall } from "./present.js";
import type { CallRow } from "./row.js";

/** Records how a released call ended. After this, no retry gets its `allow` again. */
export async function reportOutcome(
  ledger: Ledger,
  by: Principal,
  id: string,
  { status, error }: OutcomeRequest,
): Promise<Call> {
  const { prisma } = ledger.database;
  const data = { status, error: toJsonText(error), reported_by: by.actor };
  const [reported] = await prisma.call.updateManyAndReturn({
    where: { ...visibleWhere(by, id), released_at: { not: null }, reported_by: null },
    data,
  });
  const call = (reported as CallRow | undefined) ?? (await visibleCall(prisma, by, id));
  if (call.status !== status || call.error !== data.error || call.reported_by !== by.actor) {
    throw new Problem("not_released", `The call is ${call.status}, so it takes no outcome.`);
  }
  return presentCall(ledger, await ledger.viewOf(by.workspace), call);
}
