// Checks under other conditions than a known key and settings that stand still.
import { setTimeout as sleep } from "node:timers/promises";
import { SignJWT } from "jose";
import { OPERATOR_KEY, serve } from "../harness/assent.js";
import { compare, FRESH } from "../harness/load.js";
import { loadTable } from "../report/figures.js";
import { asCheck } from "../workload/requests.js";
import { createWorkload } from "../workload/workload.js";

const jwt = { secret: "shared-secret-of-the-benchmark-0123456789", party: "benchmark" };
const CHANGES_A_SECOND = 50;

async function withToken(group) {
  const token = await new SignJWT({ workspace: group.workspace.id, role: "runtime" })
    .setProtectedHeader({ alg: "HS256" })
    .setIssuer(jwt.party)
    .setAudience(jwt.party)
    .setExpirationTime("1h")
    .sign(Buffer.from(jwt.secret));
  return { ...asCheck(group), headers: { Authorization: `Bearer ${token}` } };
}

const withInstanceKey = (group, workspace = group.workspace.id) => ({
  ...asCheck(group),
  headers: { "X-API-Key": OPERATOR_KEY, "X-Workspace": workspace },
});

async function changeSettings(server, workspaces, seconds) {
  const changes = [];
  while (changes.length < seconds * CHANGES_A_SECOND) {
    const workspace = workspaces[changes.length % workspaces.length];
    const grant = { key: workspace.grants[0].key, thread_id: crypto.randomUUID() };
    changes.push(server.adminOf(workspace).grants.create(grant));
    await sleep(1000 / CHANGES_A_SECOND);
  }
  await Promise.all(changes);
}

export async function measure(options) {
  const workload = await createWorkload(options);
  const server = await serve(options.database[0], workload, {
    env: {
      ASSENT_JWT_SECRET: jwt.secret,
      ASSENT_JWT_ISSUER: jwt.party,
      ASSENT_JWT_AUDIENCE: jwt.party,
    },
  });
  const groups = await workload.groups(2000, 1);
  const requests = groups.map(asCheck);

  const results = await compare(
    [
      { name: "a workspace's key", server, requests },
      { name: "an instance key", server, requests: groups.map((group) => withInstanceKey(group)) },
      { name: "a JWT", server, requests: await Promise.all(groups.map(withToken)) },
      {
        name: `a workspace's key, and ${CHANGES_A_SECOND} new grants a second`,
        server,
        requests,
        meanwhile: (seconds) => changeSettings(server, workload.workspaces, seconds),
      },
      {
        name: "an instance key, and a workspace that is not in memory",
        server,
        requests: groups.map((group) => withInstanceKey(group, FRESH)),
      },
    ],
    options,
  );
  return { tables: { conditions: loadTable("checks", results, results[0]) } };
}
