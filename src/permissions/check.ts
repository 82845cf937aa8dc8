import { actingUser, type Principal } from "../access/principal.js";
import type { CheckRequest, CheckResult } from "../contract/decisions.js";
import { decide } from "../policy/decide.js";
import { explain } from "../policy/explain.js";
import { whenReady } from "../when-ready.js";
import type { Permissions } from "./permissions.js";

/** Decides calls and stores nothing. It is a promise only if something has to be waited for. */
export function check(
  { catalog, viewOf, count }: Permissions,
  principal: Principal,
  checks: CheckRequest[],
): CheckResult[] | Promise<CheckResult[]> {
  return whenReady(catalog.inspect(checks), (inspected) =>
    whenReady(viewOf(principal.workspace), (rules) => {
      const now = Date.now();
      return checks.map(({ tool, input, thread_id, user }, index) => {
        const findings = inspected[index];
        const call = { input, thread_id, user: actingUser(principal, user), findings };
        const verdict = decide(catalog.byName.get(tool), rules, call, now);
        count(verdict);
        const { decision, reason, effect, key } = verdict;
        return { decision, reason, effect, key, message: explain(tool, verdict, findings?.fault) };
      });
    }),
  );
}
