// Groups of checks, as requests to Assent.
import { FRESH, send, warmUp } from "../harness/load.js";

export const keyOf = (workspace) => ({ "X-API-Key": workspace.key });

export const asCheck = ({ workspace, checks }) => ({
  path: "/assistant/check",
  headers: keyOf(workspace),
  body: checks[0],
});

export const asBatch = ({ workspace, checks }) => ({
  path: "/assistant/check/batch",
  headers: keyOf(workspace),
  body: { checks },
});

export const asSubmit = ({ workspace, checks }) => ({
  path: "/assistant/calls/",
  headers: keyOf(workspace),
  body: { ...checks[0], tool_call_id: FRESH, attempt_id: "3049521187-1710594263-884120476" },
});

/** The groups whose first check gets this decision from the server. */
export async function decidedAs(decision, server, groups) {
  const found = [];
  for (const group of groups) {
    if (JSON.parse(await send(server, asCheck(group))).decision === decision) found.push(group);
  }
  return found;
}

/** Node optimises a tool's validator after some thousands of checks. Batches get there soonest. */
export async function warmValidators(servers, workload, options) {
  const requests = (await workload.groups(200, 100)).map(asBatch);
  for (const server of servers) await warmUp({ server, requests }, options, 5);
}
