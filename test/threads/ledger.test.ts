import { expect, test } from "vitest";
import { call, held, writes } from "../support/model.ts";
import { naming, page, statesOf, useBuilder, visitor } from "./builder.ts";

const { server, account } = useBuilder();

const run = (command) => call("project_run", { command });
const idle = ({ status }) => status === "idle";
const callsOf = async ({ admin }, query) =>
  (await admin.get("/assistant/calls/").query(query)).body.calls;
const restrict = ({ admin }, key, decision) =>
  admin.put(`/assistant/restrictions/${key}`).send({ decision }).expect(200);

test("the agent's tools are in the catalogue, each in its class", async () => {
  const { tools } = (await server.workspace().admin.get("/assistant/tools/?area=builder")).body;
  expect(
    tools.map(({ name, write, destructive, grantable }) => [name, write, destructive, grantable]),
  ).toEqual([
    ["project_list", false, false, false],
    ["project_read", false, false, false],
    ["project_check", false, false, false],
    ["project_write", true, false, true],
    ["project_edit", true, false, true],
    ["project_delete", true, true, false],
    ["project_run", true, false, false],
  ]);
});

test("a prompt grants writing and editing for its own thread alone", async () => {
  const ada = await account();
  const { threadId } = await ada.run();
  const decide = async (thread_id) => {
    const check = { tool: "project_write", input: { path: "a", content: "" }, thread_id };
    return (await ada.rest.post("/assistant/check").send(check)).body.decision;
  };
  expect([await decide(threadId), await decide("other"), await decide()]).toEqual([
    "allow",
    "ask",
    "ask",
  ]);
  expect((await ada.admin.get("/assistant/grants/")).body.grants).toMatchObject([
    { key: "project_write", thread_id: threadId },
    { key: "project_edit", thread_id: threadId },
  ]);
});

test("a deny restriction beats the prompt's grant, and the model is told", async () => {
  const ada = await account();
  await restrict(ada, "family:builder", "deny");
  const { threadId } = await ada.run(writes({ a: "" }));
  expect(statesOf(await ada.messages(threadId))).toEqual(["output-denied"]);
  expect(await ada.names(threadId)).toEqual([]);
});

test("a pending call is the inbox's card, never expires, and resumes the run from there", async () => {
  const ada = await account();
  const { threadId, thread } = await ada.run(run("touch made"));
  const [card] = await callsOf(ada, { status: "pending" });
  const { toolCallId } = naming(thread);
  expect(card).toMatchObject({
    thread_id: threadId,
    tool_call_id: toolCallId,
    user: "ada",
    expires_at: null,
  });
  const { body } = await ada.rest.get(`/assistant/threads/${threadId}`);
  expect(body.pending_tool_calls).toMatchObject([{ call_id: card.id, tool_call_id: toolCallId }]);

  await ada.admin
    .post(`/assistant/calls/${card.id}/resolve`)
    .send({ action: "approve" })
    .expect(200);
  expect((await ada.settled(threadId)).status).toBe("idle");
  expect(await ada.names(threadId)).toEqual(["made"]);
});

test("lifting the restriction that made a call ask resumes the run", async () => {
  const ada = await account();
  await restrict(ada, "project_write", "ask");
  const { threadId, thread } = await ada.run(writes({ a: "" }));
  expect(thread.status).toBe("waiting");
  await ada.admin.delete("/assistant/restrictions/project_write").expect(204);
  await ada.until(threadId, idle);
  expect(await ada.names(threadId)).toEqual(["a"]);
});

test("a grant that covers a pending call resumes the run, and one that does not leaves it be", async () => {
  const ada = await account();
  const model = held();
  const { threadId } = await ada.start(model.reply);
  await ada.admin.delete("/assistant/grants/?key=project_write").expect(204);
  model.release(writes({ a: "" }));
  const waiting = await ada.settled(threadId);

  await ada.admin.post("/assistant/grants/").send({ key: "project_edit" }).expect(201);
  expect(await ada.tool("get_thread", { threadId })).toEqual({ ...waiting, status: "waiting" });
  await ada.admin.post("/assistant/grants/").send({ key: "family:builder" }).expect(201);
  await ada.until(threadId, idle);
  expect(await ada.names(threadId)).toEqual(["a"]);
});

test("pausing the workspace denies a pending call, and the run goes on without it", async () => {
  const ada = await account();
  const { threadId } = await ada.run(run("touch made"));
  await restrict(ada, "*", "deny");
  await ada.until(threadId, idle);
  expect(await callsOf(ada)).toMatchObject([{ status: "denied", reason: "restricted" }]);
  expect(await ada.names(threadId)).toEqual([]);
});

test("several calls in one step ask together, and run in order however they are answered", async () => {
  const ada = await account();
  const { threadId, thread, requests, results } = await ada.run([
    ...writes({ log: "first\n" }),
    run("echo second >> log"),
    call("project_delete", { path: "log" }),
    run("echo third >> log"),
    call("project_read", { path: "log" }),
  ]);
  expect(thread.pendingToolCalls).toHaveLength(3);
  await ada.resolve(thread, { action: "approve" }, 2);
  const last = await ada.resolve(thread, { action: "decline" }, 1);
  expect(last.pendingToolCalls).toEqual(thread.pendingToolCalls.slice(0, 1));
  expect(await ada.read(threadId, "log")).toBe("first\n");
  expect(requests).toHaveLength(1);

  await ada.resolve(last);
  expect(results().at(-1)).toBe("first\nsecond\nthird\n");
});

test("cancelling a card ends the run, and withdraws the step's other cards", async () => {
  const ada = await account();
  const { threadId, requests } = await ada.run([run("touch a"), run("touch b")]);
  const first = (await callsOf(ada)).find(({ input }) => input.command === "touch a");
  await ada.admin.post(`/assistant/calls/${first.id}/cancel`).expect(200);
  await ada.until(threadId, idle);
  expect((await ada.messages(threadId)).at(-1).text).toContain("cancelled");
  expect(requests).toHaveLength(1);
  await expect.poll(() => callsOf(ada, { status: "cancelled" })).toHaveLength(2);
});

test("removing a user ends their runs", async () => {
  const ada = await account();
  const model = held();
  const threads = [await ada.start(model.reply), await ada.run(run("touch a"))];
  await ada.admin.delete("/assistant/users/ada").expect(204);
  model.release(run("touch b"));

  const again = await account({ workspace: ada.workspace });
  for (const { threadId } of threads) expect((await again.settled(threadId)).status).toBe("idle");
  expect(await callsOf(ada, { status: "pending" })).toEqual([]);
});

test("a run ends at its limit of steps", async () => {
  const ada = await account();
  const { threadId, requests } = await ada.run(...Array(60).fill(call("project_list")));
  expect(requests).toHaveLength(50);
  expect((await ada.messages(threadId)).at(-1)).toMatchObject({
    role: "system",
    text: expect.stringContaining("limit of 50 steps"),
  });
  expect(server.process.output.stderr).not.toContain("Warning");
});

test("erasing a workspace takes its threads and its apps", async () => {
  const ada = await account();
  const threadId = await ada.withFiles(page("Here"));
  const site = visitor(server, (await ada.publish(threadId, "Erased")).url);
  await site.get("/").expect(200);
  await ada.admin.delete("/assistant/workspace").expect(204);
  await site.get("/").expect(404);
  const again = await account({ workspace: ada.workspace });
  expect(await again.failure("get_thread", { threadId })).toBe("Thread not found.");
});

test("a run whose workspace is erased under it leaves nothing behind", async () => {
  const ada = await account();
  const model = held();
  await ada.start(model.reply);
  await model.asked;
  await ada.admin.delete("/assistant/workspace").expect(204);
  model.release([...writes({ a: "" }), run("touch b")]);

  const again = await account({ workspace: ada.workspace });
  const { threadId } = await again.run("Afresh.");
  expect((await again.tool("list_threads")).threads).toMatchObject([{ id: threadId }]);
  expect(await callsOf(ada)).toEqual([]);
});
