// Stored data with a row of every kind, and the proof that a server still understands it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished } from "vitest";
import { gist, sendCheck, sendSubmit } from "../durability/requests.ts";
import { grant, newCall, openCard, read, resolve, restrict, submit } from "../support/api.ts";
import { sampleTools } from "../support/catalog.ts";
import { preloading } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { call, startModel, writes } from "../support/model.ts";
import { queryStored } from "../support/stored.ts";
import { visitor } from "../threads/builder.ts";
import { allowLoopback, answerWith, startReceiver } from "../webhooks/receiver.ts";
import { serveFrom } from "./place.ts";

const WORKSPACE = "acme";
const AWKWARD = "nul \u0000, separator \u2028, newline \n, quotes \"'\\, 🙂";
const LISTS = ["grants/", "restrictions/", "keys/", "calls/", "events/"];

/** Fills a place, and leaves no server on it. Returns what `expectSample` needs, as JSON. */
export async function storeSample(place) {
  const model = await startModel();
  onTestFinished(model.stop);
  const STALL_BUILDS = join(folderWith(), "stall");
  const stalling = { STALL_BUILDS, ...preloading(new URL("stalled-builds.cjs", import.meta.url)) };
  const server = await serveFrom(place, { env: { ...allowLoopback, ...model.env(), ...stalling } });
  const workspace = server.workspace(WORKSPACE);
  const { admin } = workspace;

  const receiver = await startReceiver(answerWith(503));
  const webhook = await receiver.subscribe(admin, { types: ["restriction.set"] });
  const runtimeKey = (await workspace.key("runtime")).secret;
  await admin.post("/assistant/sign-in-links/").send({ role: "viewer" }).expect(201);
  await grant(admin, "family:signals");
  await grant(admin, "add", { user: "ann", where: { table: "leads" } });
  await grant(admin, "rename");
  await restrict(admin, "pay", "deny");
  await restrict(server.workspace("*").admin, "mail__send", "ask");
  const calls = await storeCalls(admin);
  await storeCounts(server.workspace("busy").admin);
  const thread = await storeThread(admin, model);

  const failures = async () => (await read(admin, `webhooks/${webhook.id}/failures`)).failures;
  await expect.poll(failures).toHaveLength(1);

  const views = {};
  for (const path of [...LISTS, `threads/${thread.id}/messages`]) {
    // The next server has another address, and the open calls are about to get more time.
    views[path] = JSON.parse(JSON.stringify(await read(admin, path)), (key, value) =>
      key === "url" || key === "expires_at" ? undefined : value,
    );
  }

  // A project's snapshot is stored only until it is built.
  writeFileSync(STALL_BUILDS, "");
  await admin.post(`/assistant/threads/${thread.id}/publish`).send({}).expect(202);
  await server.stop("SIGKILL");
  await queryStored(place, "UPDATE calls SET expires_at = '2200-01-01' WHERE expires_at > now()");
  return { tools: sampleTools, views, runtimeKey, webhookSecret: webhook.secret, calls, thread };
}

async function storeCalls(admin) {
  const released = newCall(
    "list",
    { long: AWKWARD.repeat(500), b: 1, a: 0.1 },
    { attempt_id: "1" },
  );
  await submit(admin, released, { summary: AWKWARD });
  await submit(admin, newCall("pay"));
  await resolve(admin, (await openCard(admin)).id, "decline", { reason: AWKWARD }).expect(200);
  const approved = await openCard(admin, "connect", { service: "crm", token: "sample-token" });
  await resolve(admin, approved.id, "approve").expect(200);
  const { id, body } = await openCard(admin, "wipe", {}, { user: "ann" });
  return { released, approved: approved.body, pending: { id, body } };
}

/** Calls are counted once there are 2,000 of them, a second old. */
async function storeCounts(admin) {
  for (let round = 0; round < 40; round++) {
    await Promise.all(Array.from({ length: 50 }, () => submit(admin, newCall("list"))));
  }
  await sleep(2000);
  await read(admin, "activity");
}

async function storeThread(admin, model) {
  const { prompt } = model.script(
    writes({ "index.html": "<!doctype html><p>A sample app</p>" }),
    call("project_run", { command: "ls" }),
  );
  const id = (await admin.post("/assistant/threads/").send({ prompt })).body.thread_id;
  const thread = () => read(admin, `threads/${id}`);
  await expect.poll(thread).toMatchObject({ status: "waiting" });
  const { body } = await admin.post(`/assistant/threads/${id}/publish`).send({ name: "Sample" });
  await expect.poll(thread).toMatchObject({ deployment: { status: "completed" } });
  return { id, appUrl: body.url };
}

/** Starts a server on a place that should hold the sample, and uses each part of it. */
export async function expectSample(place, { tools, views, calls, thread, ...secrets }) {
  // The receiver that it names is gone, and its port may be anyone's by now.
  const receiver = await startReceiver();
  await queryStored(place, "UPDATE webhooks SET url = $1", [receiver.url]);
  await queryStored(place, "UPDATE deliveries SET due_at = least(due_at, now())");
  // A fixture is kept for longer than a thread's grants last.
  await queryStored(
    place,
    "UPDATE grants SET expires_at = '2200-01-01' WHERE thread_id IS NOT NULL",
  );
  const model = await startModel();
  onTestFinished(model.stop);
  const server = await serveFrom(place, { tools, env: { ...allowLoopback, ...model.env() } });
  const { admin } = server.workspace(WORKSPACE);
  const runtime = server.as(secrets.runtimeKey);

  for (const [path, view] of Object.entries(views)) {
    expect(await read(admin, path), path).toMatchObject(view);
  }
  const decisions = ["rename", "track", "add", "pay", "mail__send"].map((tool) =>
    gist(sendCheck(runtime, tool)),
  );
  expect(await Promise.all(decisions)).toEqual([
    "allow tool_grant",
    "allow family_grant",
    "ask no_grant",
    "deny restricted",
    "ask restricted",
  ]);

  const again = (call, fields) => gist(sendSubmit(runtime, call, fields));
  expect(await again(calls.released, { attempt_id: "2" })).toBe("deny already_released");
  expect(await again(calls.approved, { input: { service: "crm", token: "x" } })).toBe(
    "call_mismatch",
  );
  expect(await again(calls.approved)).toBe("allow approved");
  await resolve(admin, calls.pending.id, "approve").expect(200);
  expect(await again(calls.pending.body)).toBe("allow approved");

  expect(await read(admin, `threads/${thread.id}`)).toMatchObject({ status: "waiting" });
  expect((await read(admin, `threads/${thread.id}/file?path=index.html`)).content).toContain(
    "sample",
  );
  expect((await visitor(server, thread.appUrl).get("/")).text).toContain("A sample app");

  await expect.poll(() => receiver.requests).toHaveLength(1);
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secrets.webhookSecret).verify(body, headers).data.key).toBe("pay");
}
