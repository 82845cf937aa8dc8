import { removeKeys } from "../access/keys.js";
import type { Principal } from "../access/principal.js";
import { cancelOpenCalls } from "../calls/cancel.js";
import type { Ledger } from "../calls/ledger.js";
import { removeGrants } from "../permissions/grants.js";
import { endRunsOf } from "../threads/stop.js";

/** In one transaction, takes away all that could still act as, or for, a user of the workspace. */
export function offboardUser(ledger: Ledger, by: Principal, user: string): Promise<void> {
  const where = { workspace: by.workspace, user };
  return ledger.changeEverywhere(async (change) => {
    await removeKeys(change, by, where);
    await change.tx.signInLink.deleteMany({ where });
    await removeGrants(change, ledger.catalog, by, { user });
    await endRunsOf(change.tx, where);
    await cancelOpenCalls(ledger, change, by, { user });
  });
}
