import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { assent, preloading, startAssent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { useServer } from "../support/server.ts";
import { gist, sendCheck, sendSubmit } from "./requests.ts";
import { grant, newCall, restrict } from "../support/api.ts";

const disk = folderWith();
const env = { FAULTY_DISK: disk, ...preloading(new URL("faulty-disk.cjs", import.meta.url)) };
const server = useServer({ databaseUrl: null, env });

test.each([
  ["a submit", (admin) => sendSubmit(admin, newCall("list"))],
  ["a card", (admin) => sendSubmit(admin, newCall("wipe"))],
  ["a restriction", (admin) => restrict(admin, "add", "deny")],
])("%s is acknowledged only after fsync, which no check waits for", async (_what, request) => {
  const { admin } = server.workspace();
  await sendCheck(admin).expect(200);
  rmSync(join(disk, "syncing"), { force: true });
  writeFileSync(join(disk, "slow"), "");
  const status = request(admin).then((answer) => answer.status);

  await expect.poll(() => existsSync(join(disk, "syncing"))).toBe(true);
  expect(await gist(sendCheck(admin, "list"))).toBe("allow read");
  expect(await Promise.race([status, sleep(300, "unanswered")])).toBe("unanswered");
  rmSync(join(disk, "slow"));
  expect(await status).toBe(200);
});

test.each(["full", "broken"])("a %s disk gives 503, and loses nothing", async (fault) => {
  const { admin } = server.workspace();
  await grant(admin, "add");
  writeFileSync(join(disk, fault), "");
  expect(await gist(sendSubmit(admin, newCall("list")))).toBe("unavailable");
  await server.as("").get("/healthz").expect(200);

  rmSync(join(disk, fault));
  await expect.poll(() => gist(sendSubmit(admin, newCall("add")))).toBe("allow tool_grant");
});

test("a second server on the data folder exits, says why, and harms nothing", async () => {
  const second = await assent(["serve", "--port", "0", "--data", server.data]);
  expect(second.status).toBe(1);
  expect(second.stderr).toMatch(/^assent: The data folder .* is in use by another server\..*\n$/);
  expect(await gist(sendSubmit(server.workspace().admin, newCall("list")))).toBe("allow read");
});

test("a crash during the first start does not stop the next", async () => {
  await server.stop();
  rmSync(server.data, { recursive: true });
  // While the files are being written, and then before the tables are all there.
  for (const CRASH_AT of ["database.new/PG_VERSION", "database/postmaster.pid"]) {
    const { child, exited } = startAssent(["serve", "--port", "0", "--data", server.data], {
      env: { ...env, CRASH_AT },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    await exited;
    expect([child.signalCode, existsSync(join(server.data, CRASH_AT))]).toEqual(["SIGKILL", true]);
  }
  await server.start();
  expect(await gist(sendSubmit(server.workspace().admin, newCall("list")))).toBe("allow read");
});
