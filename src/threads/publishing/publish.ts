import { v7 as uuid } from "uuid";
import type { Principal } from "../../access/principal.js";
import { invalidField, Problem } from "../../contract/problem.js";
import type { Deployment, Publication, PublishRequest } from "../../contract/threads.js";
import { fromJsonText } from "../../database/json-text.js";
import type { Transaction } from "../../database/open.js";
import type { Builder } from "../builder.js";
import { endLease } from "../lease.js";
import { ownThread, updateThread } from "../thread.js";
import type { AppHosts } from "./hosts.js";
import { firstFree, slugOf } from "./slug.js";

/** Takes a snapshot of the files and queues its build. A build of an older one is given up. */
export async function publish(
  { database, hosts, builds }: Builder,
  by: Principal,
  id: string,
  request: PublishRequest,
): Promise<Publication> {
  const deployment = await database.prisma.$transaction(async (tx) => {
    const { id: thread_id } = await ownThread(tx, by, id);
    // This locks the thread: publishes take turns, and no tool call is half in the snapshot.
    await updateThread(tx, thread_id);
    const data = { status: "waiting", error: null, ...endLease };
    const [known] = await tx.deployment.updateManyAndReturn({ where: { thread_id }, data });
    const { id: deployment_id, slug } = known ?? (await create(tx, hosts, thread_id, request));

    await tx.snapshotFile.deleteMany({ where: { deployment_id } });
    const files = await tx.$executeRaw`
      INSERT INTO snapshot_files (deployment_id, path, content)
      SELECT ${deployment_id}::uuid, path, content FROM thread_files
      WHERE thread_id = ${thread_id} AND content IS NOT NULL`;
    if (files === 0) throw new Problem("conflict", "Nothing to publish yet");
    return { deployment_id, url: hosts.urlOf(slug) };
  });
  builds.enqueue(deployment.deployment_id);
  return deployment;
}

async function create(
  tx: Transaction,
  hosts: AppHosts,
  thread_id: string,
  request: PublishRequest,
) {
  const name = request.name?.trim();
  if (!name) {
    const { errors } = invalidField("/name", "is required the first time");
    throw new Problem("invalid_request", "Name the app before publishing it", errors);
  }
  await updateThread(tx, thread_id, { title: JSON.stringify(name) });

  const wanted = slugOf(name);
  for (;;) {
    const where = { slug: { startsWith: wanted } };
    const others = await tx.deployment.findMany({ where, select: { slug: true } });
    const slug = firstFree(
      wanted,
      new Set([...others.map(({ slug }) => slug), ...hosts.reserved()]),
    );
    // If another thread has just taken the slug this inserts nothing, and the next look sees why.
    const [created] = await tx.deployment.createManyAndReturn({
      data: { id: uuid(), thread_id, slug, status: "waiting" },
      skipDuplicates: true,
    });
    if (created) return created;
  }
}

export async function deploymentOf(
  { database, hosts }: Builder,
  thread_id: string,
): Promise<Deployment | null> {
  const [found] = await database.prisma.$queryRaw<(Omit<Deployment, "url"> & { slug: string })[]>`
    SELECT id, slug, error,
      CASE WHEN status = 'active' AND lease_until < now() THEN 'unreachable' ELSE status END AS status
    FROM deployments WHERE thread_id = ${thread_id}`;
  if (!found) return null;
  const { id, slug, status, error } = found;
  return { id, url: hosts.urlOf(slug), status, error: fromJsonText(error) };
}
