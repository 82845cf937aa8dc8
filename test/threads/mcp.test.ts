import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { call, held, writes } from "../support/model.ts";
import { operatorKey } from "../support/server.ts";
import { connect, naming, page, statesOf, useBuilder } from "./builder.ts";

const { server, account, script } = useBuilder();

const touch = call("project_run", { command: "touch made" });

describe("the server", () => {
  test.for(["legacy", "auto"])("lists ten described tools to a client in %s mode", async (mode) => {
    const { client, tool } = await connect(server.url, operatorKey, {
      versionNegotiation: { mode },
    });
    const { tools } = await client.listTools();
    const named = (holds) => tools.filter(holds).map(({ name }) => name);
    expect(named(({ description, outputSchema }) => description && outputSchema).join(" ")).toBe(
      "list_threads get_thread create_thread send_message list_messages resolve_tool_call stop_run list_files read_file publish",
    );
    expect(named(({ annotations }) => annotations.readOnlyHint).join(" ")).toBe(
      "list_threads get_thread list_messages list_files read_file",
    );
    expect(await tool("list_threads")).toEqual({ threads: [] });
  });

  test("is for admins and members, and for no page of an unknown origin", async () => {
    const workspace = server.workspace();
    const ping = (agent, headers = {}) =>
      agent
        .post("/mcp")
        .set({ Accept: "application/json, text/event-stream", ...headers })
        .send({ jsonrpc: "2.0", id: 1, method: "ping" });
    const [viewer, runtime] = [await workspace.as("viewer"), await workspace.as("runtime")];
    const answers = await Promise.all([
      ping(workspace.admin),
      ping(server.as("wrong")),
      ping(viewer),
      ping(runtime),
      ping(workspace.admin, { Origin: "https://elsewhere.example" }),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([200, 401, 403, 403, 403]);
  });

  test("reports bad arguments as JSON that names the field", async () => {
    const { failure } = await account();
    expect(await failure("create_thread", {})).toBe("prompt is required.");
    expect(await failure("create_thread", { prompt: " \n" })).toContain("prompt is blank");
    expect(await failure("create_thread", { prompt: "x".repeat(50_001) })).toMatch(
      /prompt .*50000/,
    );
    expect(await failure("get_thread", { thread_id: "x" })).toContain(
      "thread_id is not a known field",
    );
  });

  test("finds no thread of another account, whatever its role", async () => {
    const ada = await account();
    const { thread } = await ada.run([...writes(page("Ada's")), touch]);
    const { runId, toolCallId } = naming(thread);
    const inputs = {
      get_thread: {},
      send_message: { prompt: "Go" },
      list_messages: {},
      resolve_tool_call: { runId, toolCallId, action: "approve" },
      stop_run: {},
      list_files: {},
      read_file: { path: "index.html" },
      publish: { name: "Stolen" },
    };
    const colleague = await account({ workspace: ada.workspace, user: "bob" });
    const namesake = await account({ user: "ada" });
    const admin = await connect(server.url, (await ada.workspace.key("admin")).secret);
    const attempts = [
      ...[colleague, namesake, admin].map((other) => [other, thread.id]),
      ...[randomUUID(), "no-uuid", "\0"].map((id) => [ada, id]),
    ];
    for (const [asker, threadId] of attempts) {
      for (const [name, input] of Object.entries(inputs)) {
        expect(await asker.failure(name, { threadId, ...input })).toBe("Thread not found.");
      }
    }
    expect(await admin.tool("list_threads")).toEqual({ threads: [] });
    expect(await ada.tool("get_thread", { threadId: thread.id })).toEqual(thread);
  });
});

describe("list_threads", () => {
  test("gives the 50 updated last, newest first, and an older one can still be used", async () => {
    const ada = await account();
    const oldest = (await ada.run()).threadId;
    for (let batch = 0; batch < 5; batch++) {
      await Promise.all(Array.from({ length: 10 }, () => ada.run()));
    }
    const { threads } = await ada.tool("list_threads");
    const times = threads.map(({ updatedAt }) => updatedAt);
    expect(threads).toHaveLength(50);
    expect(times).toEqual(times.toSorted().reverse());
    expect(threads.map(({ id }) => id)).not.toContain(oldest);

    const { thread } = await ada.followUp(oldest);
    const { id, title, updatedAt } = thread;
    expect((await ada.tool("list_threads")).threads[0]).toEqual({ id, title, updatedAt });
    expect(new Date(updatedAt).toISOString()).toBe(updatedAt);

    const first = (await ada.rest.get("/assistant/threads/?limit=30")).body;
    const second = (await ada.rest.get("/assistant/threads/").query({ cursor: first.next_cursor }))
      .body;
    expect(new Set([...first.threads, ...second.threads].map((each) => each.id)).size).toBe(51);
    expect(second.next_cursor).toBeNull();
  });
});

describe("create_thread and send_message", () => {
  test("return while the agent is at work, and take no prompt until it is idle", async () => {
    const ada = await account();
    const model = held();
    const { threadId, runId, url, prompt } = await ada.start(model.reply);
    expect(url).toBe(`${server.url}/chat/${threadId}`);
    expect(await ada.tool("get_thread", { threadId })).toEqual({
      id: threadId,
      title: prompt,
      updatedAt: expect.any(String),
      url,
      status: "running",
      pendingToolCalls: [],
    });
    const more = { threadId, prompt: script().prompt };
    expect(await ada.failure("send_message", more)).toBe("The agent is still replying");

    model.release(touch);
    const waiting = await ada.settled(threadId);
    expect(await ada.failure("send_message", more)).toBe("The agent is waiting on a tool call");

    await ada.resolve(waiting);
    const next = await ada.tool("send_message", more);
    expect(next).toEqual({ runId: expect.any(String) });
    expect(next.runId).not.toBe(runId);
  });

  test("of two prompts at once, one starts a run", async () => {
    const ada = await account();
    const { threadId } = await ada.run();
    const model = held();
    const { prompt } = script(model.reply);
    const send = () => ada.rest.post(`/assistant/threads/${threadId}/messages`).send({ prompt });
    const answers = await Promise.all([send(), send()]);
    model.release("Done.");
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([202, 409]);
  });

  test("an account's runs at once are limited, and another account's are not held up", async () => {
    const ada = await account();
    const model = held();
    await Promise.all(Array.from({ length: 20 }, () => ada.start(model.reply)));
    expect(await ada.failure("create_thread", { prompt: "One more" })).toContain("20 runs at once");
    expect((await ada.tool("list_threads")).threads).toHaveLength(20);

    const bob = await account({ workspace: ada.workspace, user: "bob" });
    expect((await bob.run()).thread.status).toBe("idle");
    model.release("Done.");
  });

  test("a long prompt gives a title of one line, with no character cut in two", async () => {
    const ada = await account();
    const prompt = `A\nzoo\0 ${"🧑‍🌾".repeat(40)} ${script().prompt}`;
    const { threadId } = await ada.tool("create_thread", { prompt });
    expect((await ada.settled(threadId)).title).toBe(`A zoo\0 ${"🧑‍🌾".repeat(10)}…`);
    expect((await ada.messages(threadId))[0].text).toBe(prompt);
  });
});

describe("list_messages", () => {
  test("gives the conversation oldest first, without inputs or outputs", async () => {
    const ada = await account();
    const toolCalls = [...writes({ a: "secret" }), call("project_read", { path: "b" }), touch];
    const { threadId, thread, prompt } = await ada.run(
      { content: "Working.", toolCalls },
      "Ready.",
    );
    expect(statesOf(await ada.messages(threadId)).at(-1)).toBe("approval-requested");

    await ada.resolve(thread, { action: "decline" });
    const id = expect.any(String);
    expect(await ada.messages(threadId)).toEqual([
      { id, role: "user", text: prompt, toolCalls: [] },
      {
        id,
        role: "assistant",
        text: "Working.",
        toolCalls: [
          { toolName: "project_write", state: "output-available" },
          { toolName: "project_read", state: "output-error" },
          { toolName: "project_run", state: "output-denied" },
        ],
      },
      { id, role: "assistant", text: "Ready.", toolCalls: [] },
    ]);
  });
});

describe("resolve_tool_call", () => {
  const notPending = "No pending tool call with that runId and toolCallId";

  test("takes the right ids, once", async () => {
    const ada = await account();
    const { thread, runId } = await ada.run(touch);
    const approval = { ...naming(thread), action: "approve" };
    for (const wrong of [{ runId: "other" }, { runId: "" }, { toolCallId: "x".repeat(999) }]) {
      expect(await ada.failure("resolve_tool_call", { ...approval, ...wrong })).toBe(notPending);
    }
    expect(await ada.failure("resolve_tool_call", { ...approval, toolCallId: "x" })).toBe(
      notPending,
    );

    const racing = await Promise.allSettled(
      [1, 2, 3].map(() => ada.tool("resolve_tool_call", approval)),
    );
    expect(racing.flatMap(({ value }) => value ?? [])).toEqual([{ runId }]);
    expect(await ada.failure("resolve_tool_call", approval)).toBe(notPending);
    await ada.settled(thread.id);
    expect(await ada.names(thread.id)).toEqual(["made"]);
  });

  test("takes each kind of answer, and leaves the call pending after a wrong one", async () => {
    const ada = await account();
    const options = [{ label: "A" }, { label: "B" }];
    const questions = [
      { id: "just_one", prompt: "One?", type: "single_select", options },
      { id: "many", prompt: "Many?", type: "multi_select", options },
      { id: "freeText", prompt: "Words?", type: "text" },
      { id: "extra", prompt: "More?", type: "text", required: false },
    ];
    const answers = { just_one: "A", many: ["A", "B"], freeText: "Hello", extra: null };
    const { thread, results } = await ada.run(call("ask_user", { questions }));
    const refusal = (resolution) =>
      ada.failure("resolve_tool_call", { ...naming(thread), ...resolution });

    expect(await refusal({ action: "approve" })).toContain('must be "answer"');
    expect(await refusal({ action: "decline" })).toContain('must be "answer"');
    expect(await refusal({ action: "answer" })).toContain("answers is required");
    expect(await refusal({ action: "answer", answers: { ...answers, just_one: "C" } })).toContain(
      "just_one",
    );
    expect(await refusal({ action: "answer", answers: { ...answers, freeText: null } })).toContain(
      "freeText",
    );
    await ada.resolve(thread, { action: "answer", answers });
    expect(JSON.parse(results()[0])).toEqual({ answers });
  });
});

describe("stop_run", () => {
  test("ends a reply, of which nothing is kept", async () => {
    const ada = await account();
    const model = held();
    const { threadId } = await ada.start(model.reply);
    await model.asked;
    expect(await ada.tool("stop_run", { threadId })).toEqual({ stopped: true });
    expect(await ada.tool("stop_run", { threadId })).toEqual({ stopped: false });

    model.release(writes({ late: "" }));
    await ada.followUp(threadId, "Again.");
    expect((await ada.messages(threadId)).map(({ role }) => role).join(" ")).toBe(
      "user system user assistant",
    );
    expect(await ada.names(threadId)).toEqual([]);
  });

  test("leaves a call that the thread waits on pending", async () => {
    const ada = await account();
    const { threadId, thread } = await ada.run(touch);
    expect(await ada.tool("stop_run", { threadId })).toEqual({ stopped: false });
    expect(await ada.tool("get_thread", { threadId })).toEqual(thread);
    expect((await ada.resolve(thread)).status).toBe("idle");
  });

  test("ends a command, drops its changes, and keeps the next call's card", async () => {
    const ada = await account();
    const slow = call("project_run", { command: "touch early; sleep 9" });
    const { threadId, thread, results } = await ada.run([slow, touch]);
    await ada.tool("resolve_tool_call", { ...naming(thread), action: "approve" });
    const withStatus = async (status) =>
      (await ada.admin.get("/assistant/calls/").query({ status })).body.calls;
    await expect.poll(() => withStatus("released")).toHaveLength(1);

    expect(await ada.tool("stop_run", { threadId })).toEqual({ stopped: true });
    const stopped = await ada.tool("get_thread", { threadId });
    expect(stopped.pendingToolCalls).toEqual(thread.pendingToolCalls.slice(1));
    await ada.resolve(stopped);
    expect(results()[0]).toContain("changed nothing");
    expect(await ada.names(threadId)).toEqual(["made"]);
    await expect.poll(() => withStatus("failed")).toHaveLength(1);
  });
});

describe("list_files and read_file", () => {
  test("give one directory, the root by default, and a file as UTF-8", async () => {
    const ada = await account();
    const text = "\ufeffé\0😀\r\n";
    const threadId = await ada.withFiles({ "b.txt": text, "a/deep/c.txt": "", "a%/d": "" });
    expect((await ada.tool("list_files", { threadId })).entries).toEqual([
      { name: "a", type: "directory" },
      { name: "a%", type: "directory" },
      { name: "b.txt", type: "file" },
    ]);
    expect(await ada.names(threadId, "./a/")).toEqual(["deep"]);
    expect(await ada.read(threadId, "a/../b.txt")).toBe(text);

    const binary = call("project_run", { command: "echo /2E= | base64 -d > image.png" });
    await ada.resolve((await ada.followUp(threadId, binary)).thread);
    expect(await ada.read(threadId, "image.png")).toBe("\ufffda");
  });

  test("say what is wrong with a path", async () => {
    const ada = await account();
    const threadId = await ada.withFiles({ "src/a": "" });
    const read = (path) => ada.failure("read_file", { threadId, path });
    const list = (path) => ada.failure("list_files", { threadId, path });
    expect(await read("gone")).toBe("The project has no file gone.");
    expect(await read("src")).toBe("src is a directory, not a file.");
    expect(await read("a\0")).toContain("not printable");
    expect(await list("gone")).toBe("The project has no directory gone.");
    expect(await list("src/a")).toBe("src/a is a file, not a directory.");
    expect(await list("src/../..")).toContain("outside the project");
  });
});
