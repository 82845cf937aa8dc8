import { hash } from "node:crypto";
import type { DeploymentStatus } from "../../contract/threads.js";
import { toJsonText } from "../../database/json-text.js";
import type { Transaction } from "../../database/open.js";
import type { Builder } from "../builder.js";
import { endLease, withLease } from "../lease.js";
import { build, type Site } from "./build.js";

/** Builds a deployment's snapshot. The live site changes only if that succeeds, and all at once. */
export function deploy(builder: Builder, id: string): Promise<void> {
  return withLease(builder, "deployments", id, async (lease) => {
    const where = { deployment_id: id };
    const finish = (status: DeploymentStatus, { error, site }: { error?: string; site?: Site }) =>
      lease.write(async (tx) => {
        if (site) await replaceSite(tx, id, site);
        await tx.snapshotFile.deleteMany({ where });
        const data = { status, error: toJsonText(error), ...endLease };
        await tx.deployment.updateMany({ where: { id }, data });
      });

    if (lease.hopeless) {
      return finish("unreachable", { error: "No server lasted through the build. Publish again." });
    }
    const built = await build(async () => {
      const files = await builder.database.prisma.snapshotFile.findMany({ where });
      return new Map(files.map(({ path, content }) => [path, content]));
    }, lease.signal);
    return finish("site" in built ? "completed" : "failed", built);
  });
}

async function replaceSite(tx: Transaction, deployment_id: string, site: Site): Promise<void> {
  await tx.siteFile.deleteMany({ where: { deployment_id } });
  await tx.siteFile.createMany({
    data: [...site].map(([path, content]) => ({
      deployment_id,
      path,
      hash: hash("sha256", content, "base64url"),
      content: new Uint8Array(content),
    })),
  });
}
