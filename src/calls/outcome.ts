import type { Principal } from "../access/principal.js";
import type { Call, OutcomeRequest } from "../contract/calls.js";
import { Problem } from "../contract/problem.js";
import { toJsonText } from "../database/json-text.js";
import { visibleCall, visibleWhere } from "./find.js";
import type { Ledger } from "./ledger.js";
import { presentCall } from "./present.js";

/** Records how a released call ended. After this, no retry gets its `allow` again. */
export async function reportOutcome(
  ledger: Ledger,
  by: Principal,
  id: string,
  { status, error }: OutcomeRequest,
): Promise<Call> {
  const report = { status, error: toJsonText(error), reported_by: by.actor };
  const call =
    (await ledger.finishCall({ ...visibleWhere(by, id), ...report })) ??
    (await visibleCall(ledger.database.prisma, by, id));
  if (call.status !== status || call.error !== report.error || call.reported_by !== by.actor) {
    throw new Problem("not_released", `The call is ${call.status}, so it takes no outcome.`);
  }
  return presentCall(ledger, await ledger.viewOf(by.workspace), call);
}
