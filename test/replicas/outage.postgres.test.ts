import { afterAll, expect, onTestFinished, test } from "vitest";
import { gist, sendCheck, sendRevoke, sendSubmit } from "../durability/requests.ts";
import { grant, newCall, openCard, resolve } from "../support/api.ts";
import { startTraffic } from "../durability/traffic.ts";
import { query } from "../support/database.ts";
import { startCluster, startRelay } from "../support/postgres.ts";
import { startServer, useServer } from "../support/server.ts";

let cluster;
afterAll(() => cluster?.close());
const server = useServer(async () => ({ databaseUrl: (cluster = await startCluster()).url }));

const statusOf = async (path) => (await fetch(server.url + path)).status;

test("without its database a server answers 503, and it recovers by itself", async () => {
  const { admin } = server.workspace();
  await grant(admin, "add");
  const { id, body: call } = await openCard(admin);
  expect(await gist(sendCheck(admin))).toBe("allow tool_grant");

  await cluster.stop();
  await expect.poll(() => statusOf("/readyz")).toBe(503);
  expect(await statusOf("/healthz")).toBe(200);
  const requests = [
    sendCheck(admin),
    sendCheck(admin, "list"),
    sendSubmit(admin, newCall("add")),
    resolve(admin, id, "approve"),
    sendRevoke(admin),
    admin.get("/assistant/tools/"),
    admin.get("/assistant/calls/"),
  ];
  for (const { status, headers, body } of await Promise.all(requests)) {
    expect([status, headers["retry-after"], body.code]).toEqual([503, "1", "unavailable"]);
  }

  await cluster.start();
  await server.untilReady();
  expect(await gist(sendCheck(admin))).toBe("allow tool_grant");
  await resolve(admin, id, "approve").expect(200);
  expect(await gist(sendSubmit(admin, call))).toBe("allow approved");
});

test("crashes of the database and cut connections under load lose nothing", async () => {
  const traffic = startTraffic([server.workspace().admin]);
  for (const mode of ["immediate", "fast"]) {
    await traffic.progress();
    await cluster.stop(mode);
    await cluster.start();
  }
  for (let cuts = 0; cuts < 10; cuts++) {
    await traffic.progress(40);
    await query(
      cluster.url,
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'assent'",
    );
  }
  await traffic.progress();
  await traffic.verify();
});

test("connections that go silent under load are given up, and work goes on", async () => {
  const relay = await startRelay(cluster.url);
  onTestFinished(() => relay.close());
  const relayed = await startServer({ databaseUrl: relay.url });
  onTestFinished(() => relayed.close());
  const { admin } = relayed.workspace();
  const traffic = startTraffic([admin]);
  await traffic.progress();

  relay.silence();
  await traffic.progress();
  await traffic.verify();
});

test("a server without its database still stops cleanly", async () => {
  await cluster.stop();
  await expect.poll(() => statusOf("/readyz")).toBe(503);
  expect(await server.stop("SIGTERM")).toBe(0);
});
