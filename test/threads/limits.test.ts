import { fork } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { build } from "../../dist/threads/publishing/build.js";
import { isolate } from "../../dist/threads/sandbox/isolate.js";
import { sql } from "../support/sql.ts";
import { connect, moduleApp, page, useBuilder, visitor } from "./builder.ts";

const { server, account } = useBuilder();

const { signal } = new AbortController();

const projectOf = (files) => async () =>
  new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

/** Changes one row, to stand for a long history. The server may restart, so it connects anew. */
async function afterSetting(table, set, id, { secret }) {
  await sql(server, `UPDATE ${table} SET ${set} WHERE id = $1`, [id]);
  return connect(server.url, secret);
}

test("a thread of 5,000 messages takes no more prompts", async () => {
  const before = await account();
  const { threadId } = await before.run("Hello.");
  const ada = await afterSetting("threads", "length = 5000", threadId, before);
  expect(await ada.failure("send_message", { threadId, prompt: "More." })).toContain(
    "limit of 5000 messages",
  );
});

test("a run that five workers did not survive is given up", async () => {
  const before = await account();
  const { threadId, requests } = await before.run("Hello.");
  const ada = await afterSetting("threads", "status = 'running', attempts = 5", threadId, before);
  expect((await ada.settled(threadId)).status).toBe("idle");
  expect((await ada.messages(threadId)).at(-1)).toMatchObject({
    role: "system",
    text: expect.stringContaining("failed repeatedly"),
  });
  expect(requests).toHaveLength(1);
});

test("a build that five workers did not survive is unreachable, until it is published again", async () => {
  const before = await account();
  const threadId = await before.withFiles(page("Still here"));
  const { id, url } = await before.publish(threadId, "Lost");
  const lost = "status = 'active', attempts = 5, lease_until = now()";
  const ada = await afterSetting("deployments", lost, id, before);
  const deployment = async () => (await ada.tool("get_thread", { threadId })).deployment;

  expect((await deployment()).status).toBe("unreachable");
  await expect
    .poll(deployment)
    .toMatchObject({ status: "unreachable", error: expect.stringContaining("Publish again") });
  await visitor(server, url)
    .get("/")
    .expect(200, /Still here/);
  expect((await ada.publish(threadId)).status).toBe("completed");
});

test("a build whose site would pass 40 MiB fails", async () => {
  // Each image is served three times: from public/, from the root, and as an import.
  const names = Array.from({ length: 14 }, (_, n) => `public/${n}.png`);
  const images = names.map((name) => [name, name.padEnd(1024 * 1024)]);
  const code = names.map((name, n) => `import i${n} from "/${name}"; console.log(i${n});`);
  const project = projectOf(moduleApp(code.join("\n"), Object.fromEntries(images)));
  expect(await build(project, signal)).toEqual({ error: expect.stringContaining("40 MiB") });
});

test("a build that passes its time is ended", async () => {
  const bounds = { seconds: 0.001, signal };
  await expect(isolate("publishing/build-worker.js", projectOf(page("")), bounds)).rejects.toThrow(
    "time limit",
  );
});

test("a busy worker ends itself when no server is left to end it", async () => {
  const script = new URL("../../dist/threads/sandbox/shell-worker.js", import.meta.url);
  const worker = fork(script, ["1"], { execArgv: [], serialization: "advanced" });
  onTestFinished(() => void worker.kill("SIGKILL"));
  const command = "s=$(seq 1 99999); while true; do x=$(echo $s | sed s/9/8/g | wc -c); done";
  worker.send({ command, project: new Map() });
  expect(await once(worker, "exit")).toEqual([null, "SIGKILL"]);
});
