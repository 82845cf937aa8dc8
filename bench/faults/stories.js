// What the clients do. A story has an `id` of its own, which names its calls and its permission.
// Each request is recorded with a note, from which check.js tells what its answer was allowed to be.
import { setTimeout as sleep } from "node:timers/promises";
import { adminOf } from "./send.js";

/** `ask` repeats a request until it is answered. `askAll` sends one to each replica, once. */
const check = ({ askAll, id }, headers, tool, note) =>
  askAll({ action: "check", ...note }, headers, "POST /assistant/check", { tool, thread_id: id });

function submit({ ask, id, random }, headers, tool, { wait, call = id, ...note } = {}) {
  const attempt = `attempt-${random.below(2 ** 30)}`;
  const input = { note: call.padEnd(300, " and so on") };
  const body = { thread_id: id, tool_call_id: call, tool, input, attempt_id: attempt, wait };
  return ask({ action: "submit", call, attempt, ...note }, headers, "POST /assistant/calls/", body);
}

function report({ ask, runtime }, answers) {
  const allowed = answers.find(({ body }) => body.decision === "allow")?.body.call;
  if (!allowed) return undefined;
  const route = `POST /assistant/calls/${allowed.id}/outcome`;
  return ask({ action: "report", call: allowed.tool_call_id }, runtime, route, {
    status: "succeeded",
  });
}

async function browse(story) {
  const list = story.random.pick(["tools/", "calls/?limit=20", "grants/", "activity"]);
  await check(story, story.runtime, "list");
  await story.ask({ action: "list" }, story.admin, `GET /assistant/${list}`);
}

async function useToken(story) {
  const { provider, workspace } = story;
  const bearer = (token) => ({ authorization: `Bearer ${token}` });
  await check(story, bearer(await provider.token(workspace)), "list");
  await check(story, bearer(await provider.foreignToken(workspace)), "list", {
    needs: "a key that the provider never published",
    may: [401],
  });
}

/** Two runtimes race for one call that needs no approval. */
async function race(story) {
  const run = () => submit(story, story.runtime, "list");
  await report(story, await Promise.all([run(), run()]));
}

/** Two runtimes wait on one card, which a person approves while another may decline it. */
async function approve(story) {
  const { ask, id, random, admin, runtime } = story;
  const run = (wait) => submit(story, runtime, "wipe", { wait, needs: id });
  const { call } = (await run(0)).body;
  if (!call) return;
  const waiting = Promise.all([run(2), run(2)]);
  await sleep(random.below(500));
  const route = `POST /assistant/calls/${call.id}/resolve`;
  const resolve = (action, note) =>
    ask({ action, call: id, may: [409], ...note }, admin, route, { action });
  await Promise.all([
    resolve("approve", { gives: id }),
    random.chance(0.3) && resolve("decline", { takes: id }),
  ]);
  await report(story, [...(await waiting), await run(0)]);
}

/**
 * Uses a permission until every replica has it in memory, has it taken away, and tries it again.
 * The pause between lets a fault begin, so that the revocation goes round a replica.
 */
async function useAndLose(story, headers, tool, takeAway) {
  const note = { needs: story.id, may: [401] };
  await check(story, headers, tool, { needs: story.id, mustAllow: true });
  await sleep(story.random.below(1500));
  await takeAway({ takes: story.id, action: "revoke", may: [404] });
  await Promise.all([check(story, headers, tool, note), submit(story, headers, tool, note)]);
}

async function revokeGrant(story) {
  const { ask, id, admin, runtime, random } = story;
  const terms = { key: "add", thread_id: id };
  const note = { action: "grant", gives: id };
  const grant = (await ask(note, admin, "POST /assistant/grants/", terms)).body;
  if (random.chance(0.1)) return; // It must still be there at the end.
  await useAndLose(story, runtime, "add", (note) =>
    ask(note, admin, `DELETE /assistant/grants/${grant.id}`),
  );
}

async function revokeKey(story) {
  const { ask, id, admin } = story;
  const terms = { name: id, role: "runtime" };
  const key = (await ask({ action: "key", gives: id }, admin, "POST /assistant/keys/", terms)).body;
  await useAndLose(story, { "x-api-key": key.secret }, "list", (note) =>
    ask(note, admin, `DELETE /assistant/keys/${key.id}`),
  );
}

/** In a workspace that no other story is using. */
async function restrict(story) {
  const { ask, id, spareWorkspaces } = story;
  const workspace = spareWorkspaces.pop() ?? `spare-${id}`;
  const admin = adminOf(workspace);
  const path = "/assistant/restrictions/list";
  await ask({ action: "lift", gives: id }, admin, `DELETE ${path}`);
  await useAndLose(story, admin, "list", (note) =>
    ask({ ...note, may: [] }, admin, `PUT ${path}`, { decision: "deny" }),
  );
  spareWorkspaces.push(workspace);
}

/** Each as often as it is listed. */
export const stories = [
  [browse, browse, browse, useToken],
  [race, race, race, approve, approve],
  [revokeGrant, revokeKey, restrict],
].flat();
