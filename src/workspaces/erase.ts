import { isInstanceAdmin, type Principal } from "../access/principal.js";
import { Problem } from "../contract/problem.js";
import { Prisma } from "../database/generated/client.js";
import type { EventLog } from "../events/change.js";

type Erasable = { deleteMany(args: { where: { workspace: string } }): Promise<unknown> };

/** Read from the schema, so that no later table can be forgotten. Their children cascade. */
const models = Object.values(Prisma.ModelName)
  .filter((model) => "workspace" in Prisma[`${model}ScalarFieldEnum`])
  .map((model) => (model.charAt(0).toLowerCase() + model.slice(1)) as Uncapitalize<typeof model>);

/** Erases all that a workspace has, in one transaction. */
export async function eraseWorkspace(log: EventLog, by: Principal): Promise<void> {
  if (!isInstanceAdmin(by)) {
    throw new Problem("forbidden", "Only an instance admin erases a workspace.");
  }
  await log.changeEverywhere(async ({ tx, resetReplicas }) => {
    for (const model of models) {
      await (tx[model] as unknown as Erasable).deleteMany({ where: { workspace: by.workspace } });
    }
    resetReplicas();
  });
}
