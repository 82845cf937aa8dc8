import { expect, test } from "vitest";
import { call, held, writes } from "../support/model.ts";
import { UNDER_A_MINUTE } from "../support/time.ts";
import { connect, moduleApp, naming, useBuilder, visitor } from "./builder.ts";

const { server, account } = useBuilder();

const run = (command) => call("project_run", { command });

test("after kill -9 a waiting thread still waits, and runs and builds are taken up again", async () => {
  const before = await account();
  const waiting = await before.run([...writes({ kept: "" }), run("touch made")]);

  const model = held();
  const replying = await before.start(model.reply, "Second try.");
  await model.asked;

  const building = await before.withFiles(moduleApp('import "react-dom/client";'));
  const executing = await before.run(run("echo once >> log; sleep 9"));
  await before.tool("resolve_tool_call", { ...naming(executing.thread), action: "approve" });
  const released = async () =>
    (await before.admin.get("/assistant/calls/?status=released&tool=project_run")).body.calls;
  await expect.poll(released).toHaveLength(1);
  await before.tool("publish", { threadId: building, name: "Survivor" });

  await server.restart({ signal: "SIGKILL" });
  model.release("Too late.");
  const ada = await connect(server.url, before.secret);

  expect(await ada.tool("get_thread", { threadId: waiting.threadId })).toEqual(waiting.thread);
  await ada.resolve(waiting.thread);
  expect(await ada.names(waiting.threadId)).toEqual(["kept", "made"]);

  await ada.settled(replying.threadId);
  expect((await ada.messages(replying.threadId)).map(({ text }) => text)).toEqual([
    replying.prompt,
    "Second try.",
  ]);

  expect((await ada.settled(executing.threadId)).status).toBe("idle");
  expect(executing.results()).toEqual([expect.stringContaining("outcome is unknown")]);
  expect(await ada.names(executing.threadId)).toEqual([]);

  await visitor(server, (await ada.built(building)).url)
    .get("/")
    .expect(200);
});

test(
  "a clean shutdown does not wait for the model, and the run goes on afterwards",
  { timeout: UNDER_A_MINUTE },
  async () => {
    const before = await account();
    const model = held();
    const { threadId } = await before.start(model.reply, "Second try.");
    await model.asked;
    expect(await server.stop()).toBe(0);
    model.release("Too late.");

    await server.start();
    const ada = await connect(server.url, before.secret);
    await ada.settled(threadId);
    expect((await ada.messages(threadId)).at(-1).text).toBe("Second try.");
  },
);
