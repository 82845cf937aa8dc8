import { isInstanceAdmin, type Principal } from "../access/principal.js";
import { Problem } from "../contract/problem.js";
import { Prisma } from "../database/generated/client.js";
import type { Change, EventLog } from "../events/change.js";

type Erasable = { deleteMany(args: { where: { workspace: string } }): Promise<{ count: number }> };

/** Read from the schema, so that no later table can be forgotten. Their children cascade. */
const models = Object.values(Prisma.ModelName)
  .filter((model) => "workspace" in Prisma[`${model}ScalarFieldEnum`])
  .map((model) => (model.charAt(0).toLowerCase() + model.slice(1)) as Uncapitalize<typeof model>);

/** A runtime with an instance key can go on submitting, and must not keep an erasure from ending. */
const MOST_SWEEPS = 4;

/** Erases all that a workspace has in one transaction, and then what was written meanwhile. */
export async function eraseWorkspace(log: EventLog, by: Principal): Promise<void> {
  if (!isInstanceAdmin(by)) {
    throw new Problem("forbidden", "Only an instance admin erases a workspace.");
  }
  const erase = () => log.changeEverywhere((change) => deleteAll(change, by.workspace));
  await erase();
  // Requests that were let in before every replica knew may have written since.
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    if ((await erase()) === 0) return;
  }
}

async function deleteAll({ tx, resetReplicas }: Change, workspace: string): Promise<number> {
  let deleted = 0;
  for (const model of models) {
    const table = tx[model] as unknown as Erasable;
    deleted += (await table.deleteMany({ where: { workspace } })).count;
  }
  if (deleted > 0) resetReplicas();
  return deleted;
}
