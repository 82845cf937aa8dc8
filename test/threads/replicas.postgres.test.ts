import { expect, onTestFinished, test } from "vitest";
import { call, held, writes } from "../support/model.ts";
import { startServer } from "../support/server.ts";
import { connect, page, useBuilder, visitor } from "./builder.ts";

const { server, account, modelEnv } = useBuilder();

const startReplica = () => startServer({ databaseUrl: server.databaseUrl, env: modelEnv() });

/** Starts the second replica only now, so that what is under way is known to be the first's. */
async function elsewhere({ secret }) {
  const replica = await startReplica();
  onTestFinished(() => replica.close());
  return { ...(await connect(replica.url, secret)), replica };
}

test("another replica stops a run, resolves a call and serves the app", async () => {
  const ada = await account();
  const model = held();
  const { threadId } = await ada.start(model.reply);
  await model.asked;
  const other = await elsewhere(ada);

  expect(await other.tool("stop_run", { threadId })).toEqual({ stopped: true });
  model.release(writes({ late: "" }));

  const append = call("project_run", { command: "echo once >> log" });
  const { thread, requests } = await ada.followUp(threadId, [...writes(page("Shared")), append]);
  expect((await other.resolve(thread)).status).toBe("idle");
  expect(await ada.names(threadId)).toEqual(["index.html", "log"]);
  expect(await ada.read(threadId, "log")).toBe("once\n");
  expect(requests).toHaveLength(2);

  const { url } = await ada.publish(threadId, "Shared");
  await visitor(other.replica, url)
    .get("/")
    .expect(200, /Shared/);
});

test("a paused replica's run is taken over, and it can write nothing once it wakes", async () => {
  const ada = await account();
  const model = held();
  const { threadId } = await ada.start(model.reply, "From the second replica.");
  await model.asked;
  const other = await elsewhere(ada);

  server.process.child.kill("SIGSTOP");
  onTestFinished(() => server.process.child.kill("SIGCONT"));
  model.release(writes({ stale: "" }));
  await other.settled(threadId);
  server.process.child.kill("SIGCONT");
  await server.untilReady();

  // By the end of a later run on it, the first replica has read the reply that it was sent.
  await ada.followUp(threadId, "Later.");
  const replies = (await ada.messages(threadId)).filter(({ role }) => role === "assistant");
  expect(replies.map(({ text }) => text)).toEqual(["From the second replica.", "Later."]);
  expect(await ada.names(threadId)).toEqual([]);
});
