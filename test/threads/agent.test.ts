import { describe, expect, test } from "vitest";
import { call, cutShort, failure, modelKey, writes } from "../support/model.ts";
import { providers, statesOf, useBuilder, visitor } from "./builder.ts";
import { buildCounter } from "./story.ts";

describe.each(providers)("with %s's wire format", (provider) => {
  const { server, account } = useBuilder({ provider });

  test("a prompt becomes a published app, through a question, an approval and a decline", async () => {
    const ada = await account();
    const { threadId, results, deployment } = await buildCounter(ada);

    expect(results).toEqual([
      '{"answers":{"colour":"Teal"}}',
      "Wrote index.html.",
      "Wrote src/main.tsx.",
      "Wrote src/style.css.",
      expect.stringContaining("renamed"),
      expect.stringContaining("I like that colour."),
      "The app builds.",
    ]);
    expect(await ada.names(threadId, "src")).toEqual(["main.tsx", "style.css"]);
    expect(await ada.read(threadId, "src/main.tsx")).toContain(">Count {count}<");
    expect(deployment.status).toBe("completed");
    await visitor(server, deployment.url)
      .get("/")
      .expect(200, /assets\/app0-\w+\.js/);

    const { calls } = (await ada.admin.get("/assistant/calls/").query({ thread_id: threadId }))
      .body;
    expect(
      calls.reverse().map(({ tool, status, reason }) => `${tool} ${status} ${reason}`),
    ).toEqual([
      "ask_user answered answered",
      ...Array(3).fill("project_write succeeded tool_grant"),
      "project_run succeeded approved",
      "project_delete declined declined",
      "project_check succeeded read",
    ]);
  });

  test("the model is given the system prompt and the agent's tools alone", async () => {
    const { requests } = await (await account()).run("Hello.");
    const [{ messages, tools }] = requests;
    expect(messages[0]).toMatchObject({
      role: "system",
      content: expect.stringContaining("no node, npm"),
    });
    expect(tools.map((tool) => tool.function.name).join(" ")).toBe(
      "project_list project_read project_check project_write project_edit project_delete project_run ask_user",
    );
  });

  const faults = [failure(429), failure(500), cutShort];

  test("a rate limit, a server error and a cut stream are retried, and leave no trace", async () => {
    const ada = await account();
    const runs = await Promise.all(faults.map((fault) => ada.run(fault, "At last.")));
    for (const { threadId, prompt } of runs) {
      expect((await ada.messages(threadId)).map(({ text }) => text)).toEqual([prompt, "At last."]);
    }
  });

  test("a fault that lasts ends the run with a notice, and the thread takes another prompt", async () => {
    const ada = await account();
    const runs = await Promise.all(faults.map((fault) => ada.run(...Array(9).fill(fault))));
    for (const [index, { threadId, thread, requests }] of runs.entries()) {
      expect(thread.status).toBe("idle");
      expect(requests).toHaveLength(4);
      await ada.followUp(threadId, "Back again.");
      expect(await ada.messages(threadId)).toMatchObject([
        { role: "user" },
        { role: "system", text: expect.stringContaining(["429", "500", "cut short"][index]) },
        { role: "user" },
        { role: "assistant", text: "Back again." },
      ]);
    }
  });

  test("a refused key is not retried, and its words reach neither the thread nor the log", async () => {
    const ada = await account();
    const { threadId, requests } = await ada.run(failure(401, `Incorrect key: ${modelKey}`));
    expect(requests).toHaveLength(1);
    const notice = (await ada.messages(threadId)).at(-1);
    expect(notice).toMatchObject({
      role: "system",
      text: expect.stringContaining("ASSENT_MODEL_KEY"),
    });
    const logged = () => server.process.output.stdout + server.process.output.stderr;
    await expect.poll(logged).toContain("Incorrect key");
    expect(notice.text + logged()).not.toContain(modelKey);
  });

  test("a call with wrong arguments, or to a tool that is not the agent's, is an error for the model", async () => {
    const ada = await account();
    const { threadId, thread, results } = await ada.run([
      call("project_write", { path: "a.txt" }),
      call("project_write", '{"path": "a.txt", "content": "cut of'),
      call("project_write", { path: "a.txt", content: "\ud800" }),
      call("wipe"),
    ]);
    expect(thread.status).toBe("idle");
    expect(results()).toEqual([
      expect.stringContaining("content"),
      // The mock turns broken JSON into `{}` for Anthropic's format.
      expect.stringMatching(/not a valid JSON object|required/),
      expect.stringContaining("not a valid JSON object"),
      expect.stringContaining("no such tool"),
    ]);
    expect(statesOf(await ada.messages(threadId))).toEqual(Array(4).fill("output-error"));
    expect(await ada.names(threadId)).toEqual([]);
    expect((await ada.admin.get("/assistant/calls/?tool=wipe")).body.calls).toEqual([]);
  });

  test("a repeated tool call id names a new call, which an earlier approval does not cover", async () => {
    const ada = await account();
    const append = call("project_run", { command: "echo x >> log" }, "call_0");
    const { threadId, thread, requests } = await ada.run(append, [append, append]);
    const again = await ada.resolve(thread);
    const ids = [thread, again].flatMap(({ pendingToolCalls }) =>
      pendingToolCalls.map((c) => c.toolCallId),
    );
    expect(new Set(ids).size).toBe(3);
    expect(await ada.read(threadId, "log")).toBe("x\n");

    await ada.resolve(await ada.resolve(again));
    expect(await ada.read(threadId, "log")).toBe("x\nx\nx\n");
    expect(requests.at(-1).messages.flatMap((message) => message.tool_call_id ?? [])).toEqual(ids);
  });

  test("a long conversation keeps its first prompt and its newest turns, each call with its result", async () => {
    const ada = await account();
    const big = (name) => writes({ [name]: name.repeat(90_000) });
    const { prompt, requests } = await ada.run(big("a"), big("b"), big("c"), big("d"));
    const { messages } = requests.at(-1);
    const sent = JSON.stringify(messages);
    expect(sent).toContain(prompt);
    expect(["a", "b", "c", "d"].filter((name) => sent.includes(name.repeat(99)))).toEqual([
      "c",
      "d",
    ]);
    expect(messages.flatMap((message) => message.tool_call_id ?? [])).toEqual(
      messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)),
    );
  });

  test("reasoning whose signature is refused is left out, and the run goes on", async () => {
    const ada = await account();
    const { threadId, requests, results } = await ada.run(
      { reasoning: "Pondering.", toolCalls: [call("project_list")] },
      failure(400, "messages.1.content.0: Invalid `signature` in `thinking` block."),
      "Went on.",
    );
    expect((await ada.messages(threadId)).at(-1).text).toBe("Went on.");
    const reasons = requests.map((request) => JSON.stringify(request).includes("Pondering."));
    // The mock keeps no record of the reasoning in Anthropic's format.
    expect(reasons).toEqual([false, provider === "openai", false]);
    expect(results()).toEqual(["The directory is empty."]);
  });

  test("a model with a small context is sent less once it refuses", async () => {
    const ada = await account();
    const small = ({ messages }) =>
      JSON.stringify(messages).length > 30_000 ? failure(400, "prompt is too long") : "It fits.";
    const { threadId } = await ada.run(writes({ a: "a".repeat(90_000) }), small, small, small);
    expect((await ada.messages(threadId)).at(-1).text).toBe("It fits.");
  });
});
