import { describe, expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { rpc, startProxy, textOf, toolCall } from "./scripted.ts";
import { approve, workspaceOn } from "./support.ts";

const server = useServer();

async function setUp(...flags) {
  const workspace = await workspaceOn(server);
  return { ...workspace, proxy: startProxy(workspace.env, flags) };
}

const cancellation = (requestId) =>
  rpc({ method: "notifications/cancelled", params: { requestId, reason: "Stop." } });

describe("a retry", () => {
  test("takes up the card whose link it was given, and uses its approval once", async () => {
    const { proxy, cards, resolve, statuses } = await setUp("--wait", "0.1");
    const first = await proxy.call("wipe", { a: 1, b: 2 });
    await proxy.call("wipe", { b: 2, a: 1 });
    const [card] = await cards(1);
    expect(first.result.isError).toBe(true);
    expect(textOf(first)).toContain(card.url);

    await resolve(card, approve);
    expect(await proxy.ran()).toEqual([]);
    expect((await proxy.call("wipe", { a: 1, b: 2 })).result).toEqual({ content: [] });
    expect((await proxy.call("wipe", { a: 1, b: 2 })).result.isError).toBe(true);
    expect(await proxy.ran()).toHaveLength(1);
    await expect.poll(statuses).toEqual(["succeeded", "pending"]);
  });

  test("with other arguments does not get the approval", async () => {
    const { proxy, answer, statuses } = await setUp("--wait", "0");
    await proxy.call("wipe", { table: "a" });
    await answer(approve);
    await proxy.call("wipe", { table: "b" });
    expect(await statuses()).toEqual(["approved", "pending"]);
    expect(await proxy.ran()).toEqual([]);
  });

  test("sent five times at once runs the tool once", async () => {
    const { proxy, answer, cards } = await setUp("--wait", "0");
    await proxy.call("wipe");
    await answer(approve);
    await Promise.all(Array.from({ length: 5 }, () => proxy.call("wipe")));
    expect(await proxy.ran()).toHaveLength(1);
    await cards(4);
  });

  test("learns of a decline that came meanwhile", async () => {
    const { proxy, answer } = await setUp("--wait", "0");
    await proxy.call("wipe");
    await answer({ action: "decline", reason: "Not that one." });
    expect(textOf(await proxy.call("wipe"))).toContain("Not that one.");
  });

  test("finds its card after Assent has restarted", async () => {
    const { proxy, answer } = await setUp("--wait", "0");
    await proxy.call("wipe");
    await server.restart();
    await answer(approve);
    expect((await proxy.call("wipe")).result).toEqual({ content: [] });
  });
});

test("two identical calls that wait together each have a card", async () => {
  const { proxy, cards, resolve } = await setUp();
  const results = Promise.all([proxy.call("wipe"), proxy.call("wipe")]);
  const [one, other] = await cards(2);
  await resolve(one, approve);
  await resolve(other, { action: "decline" });
  expect((await results).filter(({ result }) => result.isError)).toHaveLength(1);
  expect(await proxy.ran()).toHaveLength(1);
});

test("a questions tool gives the person's answers, and never reaches the upstream", async () => {
  const { proxy, answer } = await setUp();
  const { tools } = (await proxy.request("tools/list", { cursor: "1" })).result;
  expect(tools.find(({ name }) => name === "ask_user")).not.toHaveProperty("outputSchema");

  const questions = [{ id: "city", prompt: "Where?", type: "text" }];
  const response = proxy.call("ask_user", { questions });
  await answer({ action: "answer", answers: { city: "Oslo" } });
  expect(JSON.parse(textOf(await response))).toEqual({ answers: { city: "Oslo" } });
  expect(await proxy.ran()).toEqual([]);
});

describe("no card outlives its call", () => {
  test("a cancelled request gets no answer, and its card is cancelled", async () => {
    const { proxy, cards, statuses } = await setUp();
    proxy.send(toolCall(1, "wipe"));
    await cards();
    proxy.send(cancellation(1));
    await expect.poll(statuses).toEqual(["cancelled"]);
    expect(await proxy.lines()).toEqual([]);
    expect(proxy.received().filter(({ id }) => id === 1)).toEqual([]);
  });

  test.for([
    ["its input ends", ({ child }) => child.stdin.end(), 0],
    ["it gets SIGTERM", ({ child }) => child.kill("SIGTERM"), 0],
    ["the upstream dies", ({ send }) => send(rpc({ id: 9, method: "test/die" })), 1],
    [
      "its output is closed",
      ({ child, send }) => {
        child.stdout.destroy();
        send(rpc({ id: 9, method: "ping" }));
      },
      0,
    ],
  ])("when %s, the proxy cancels its cards, approved ones too", async ([, end, status]) => {
    const { proxy, answer, cards, statuses } = await setUp("--wait", "1");
    await proxy.call("wipe");
    await answer(approve);
    proxy.send(toolCall(1, "add"));
    await cards();
    end(proxy);
    expect(await proxy.exited).toBe(status);
    expect(await statuses()).toEqual(["cancelled", "cancelled"]);
  });

  test("a card expires after 15 minutes, in case the proxy is killed", async () => {
    const { proxy, cards } = await setUp();
    proxy.send(toolCall(1, "wipe"));
    const [card] = await cards();
    expect(Date.parse(card.expires_at) - Date.parse(card.created_at)).toBe(900_000);
  });
});

describe("an upstream that fails", () => {
  test("dies in mid-call: the client gets an error, and the ledger a failure", async () => {
    const { proxy, calls } = await setUp();
    const response = proxy.call("list", { hang: true });
    await expect.poll(proxy.ran).toHaveLength(1);
    proxy.send(rpc({ id: 9, method: "test/die" }));
    expect((await response).error.message).toBe("The MCP server exited with status 3.");
    expect(await proxy.exited).toBe(1);
    expect(await calls()).toMatchObject([
      { status: "failed", error: expect.stringContaining("may have run") },
    ]);
  });

  test("cannot be started: the proxy says so and exits", async () => {
    const proxy = startProxy((await workspaceOn(server)).env, [], ["no-such-mcp-server"]);
    expect(await proxy.exited).toBe(1);
    expect(proxy.output.stderr).toMatch(/could not be started.*no-such-mcp-server/);
  });

  test("will not stop: it is killed when the proxy ends", async () => {
    const { proxy } = await setUp();
    await proxy.request("test/stubborn");
    proxy.child.stdin.end();
    // The upstream shares the proxy's standard error, so this waits for both.
    expect(await proxy.exited).toBe(0);
  });
});

describe("the outcome", () => {
  const failure = { isError: true, content: [{ type: "text", text: "No such table." }] };

  test("of an error result is a failure, with its text", async () => {
    const { proxy, calls } = await setUp();
    expect((await proxy.call("list", { result: failure })).result).toEqual(failure);
    await expect.poll(calls).toMatchObject([{ status: "failed", error: "No such table." }]);
  });

  test.for([
    ["2025-11-25", { task: { taskId: "t", status: "working" } }, "tasks/result", failure, "failed"],
    [
      "2026-07-28",
      { resultType: "task", taskId: "t", status: "working" },
      "tasks/get",
      { taskId: "t", status: "completed", result: { content: [] } },
      "succeeded",
    ],
  ])("of a task of revision %s waits for its end", async ([, task, method, result, status]) => {
    const { proxy, statuses } = await setUp();
    await proxy.call("list", { result: task }, { task: {} });
    expect(await statuses()).toEqual(["released"]);
    await proxy.request(method, { taskId: "t", result });
    await expect.poll(statuses).toEqual([status]);
  });

  test("of a refused task is an error, which is all that such a client can read", async () => {
    const { proxy } = await setUp("--wait", "0");
    expect((await proxy.call("wipe", {}, { task: {} })).error.message).toMatch(/must approve/);
  });
});

describe("a call that asks the client for input", () => {
  const input = { result: { resultType: "input_required", requestState: "s" } };
  const goOn = { requestState: "s", inputResponses: {} };

  async function setUpAsking() {
    const all = await setUp();
    const first = all.proxy.call("wipe", input);
    await all.answer(approve);
    await first;
    return all;
  }

  test("goes on only with its own arguments and state", async () => {
    const { proxy } = await setUpAsking();
    await proxy.call("wipe", { ...input, table: "b" }, goOn);
    await proxy.call("wipe", input, { ...goOn, requestState: "other" });
    await proxy.call("add", input, goOn);
    expect(await proxy.ran()).toHaveLength(1);
    proxy.send([toolCall(1, "wipe", input, goOn), toolCall(2, "wipe", input, goOn)]);
    await proxy.next(Array.isArray);
    expect(await proxy.ran()).toHaveLength(2);
  });

  test("does not go on once the tool is denied", async () => {
    const { proxy, restrict } = await setUpAsking();
    await restrict("wipe", "deny");
    expect(textOf(await proxy.call("wipe", input, goOn))).toMatch(/never run/);
    expect(await proxy.ran()).toHaveLength(1);
  });
});
