import { removeKeys } from "../access/keys.js";
import { isInstanceAdmin, type Principal } from "../access/principal.js";
import { cancelOpenCalls } from "../calls/cancel.js";
import type { Ledger } from "../calls/ledger.js";
import { EVERY_WORKSPACE } from "../contract/names.js";
import { removeGrants } from "../permissions/grants.js";
import { endRunsOf } from "../threads/stop.js";

/** In one transaction, takes away all that could still act as, or for, a user of the workspace. */
export function offboardUser(ledger: Ledger, by: Principal, user: string): Promise<void> {
  const where = { workspace: by.workspace, user };
  // An admin's credential that names nobody was shown to its maker, who could approve calls with it.
  const held = {
    OR: [where, { workspace: by.workspace, user: null, role: "admin", created_by: user }],
  };
  return ledger.changeEverywhere(async (change) => {
    await removeKeys(change, by, held);
    if (isInstanceAdmin(by)) await removeKeys(change, by, { workspace: EVERY_WORKSPACE, user });
    await change.tx.signInLink.deleteMany({ where: held });
    await removeGrants(change, ledger.catalog, by, { user });
    await endRunsOf(change.tx, where);
    await cancelOpenCalls(ledger, change, by, { user });
  });
}
