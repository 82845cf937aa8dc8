// The faults. Each lasts for `ms`, and is over when its function returns.
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { times } from "../workload/random.js";
import { adminOf, send } from "./send.js";

async function killReplica({ replica, ms }) {
  await replica.process.stop();
  await sleep(ms);
  await replica.start();
}

async function pauseReplica({ replica, ms }) {
  replica.process.child.kill("SIGSTOP");
  await sleep(ms);
  replica.process.child.kill("SIGCONT");
}

const stopDatabase =
  (mode) =>
  async ({ cluster, ms }) => {
    await cluster.stop(mode);
    await sleep(ms);
    await cluster.start();
  };

async function cutConnections({ cluster, ms, random }) {
  const client = new pg.Client(cluster.url);
  await client.connect();
  for (const end = performance.now() + ms; performance.now() < end;) {
    await client.query(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'assent'",
    );
    await sleep(random.below(300));
  }
  await client.end();
}

/** Makes 8 MB of events, which is more than a socket's buffers or a table's spare pages take. */
function writeMuch({ url }, random) {
  const grant = () => ({ key: "add", where: { note: random.text(16_000) } });
  const write = () => send(url, adminOf("bulk"), "POST /assistant/grants/", grant());
  return Promise.all(
    times(25, async () => {
      for (let left = 20; left > 0; left--) await write();
    }),
  );
}

async function fillDisk({ volume, writers, cluster, ms }) {
  volume.fill(writers());
  await sleep(ms);
  volume.free(writers());
  // PostgreSQL stops when it cannot write its log, and it is for its operator to start it again.
  await sleep(500);
  if (cluster?.pids().length === 0) await cluster.start();
}

async function stallReaders({ followers, replica, random, ms }) {
  for (const follower of followers) follower.stalled = true;
  await writeMuch(replica, random);
  await sleep(ms);
  for (const follower of followers) follower.stalled = false;
}

async function stopProvider({ provider, ms }) {
  provider.down = true;
  await sleep(ms);
  provider.down = false;
}

/** A server that cannot open its database exits, and whatever supervises it starts it again. */
const killedDuring = (fault) => async (world) => {
  const lasting = fault(world);
  await sleep(world.ms / 3);
  await world.replica.process.stop();
  const started = await world.replica.start().then(
    () => true,
    () => false,
  );
  await lasting;
  if (!started) await world.replica.start();
};

const pausedDuring = (fault) => (world) =>
  Promise.all([fault(world), pauseReplica({ ...world, ms: world.ms * 1.5 })]);

const ofAnyDeployment = {
  "a server is killed": killReplica,
  "a server is paused": pauseReplica,
  "the disk is full": fillDisk,
  "the disk is full, and a server killed": killedDuring(fillDisk),
  "stream readers stall": stallReaders,
  "the identity provider is down, and a server killed": killedDuring(stopProvider),
};

const ofPostgres = {
  "the database restarts": stopDatabase("fast"),
  "the database crashes, and a server is paused": pausedDuring(stopDatabase("immediate")),
  "connections are cut": cutConnections,
};

export const faultsOf = ({ cluster }) =>
  Object.entries({ ...ofAnyDeployment, ...(cluster && ofPostgres) });
