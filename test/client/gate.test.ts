import { describe, expect, test, vi } from "vitest";
import { useServer } from "../support/server.ts";
import { callOf, clientsOf } from "./support.ts";

const server = useServer();

const approve = (admin) => (call) => admin.calls.resolve(call.id, { action: "approve" });

describe("deciding", () => {
  test("an allowed tool runs once, and its success is recorded", async () => {
    const { runtime } = await clientsOf(server);
    const run = vi.fn(() => "rows");
    expect(await runtime.gate(callOf("list"), run)).toMatchObject({
      status: "ran",
      value: "rows",
      call: { status: "succeeded" },
    });
    expect(run).toHaveBeenCalledOnce();
  });

  test("a denied tool does not run", async () => {
    const { runtime } = await clientsOf(server);
    const run = vi.fn();
    const result = await runtime.gate(callOf("no_such_tool"), run);
    expect(result).toMatchObject({ status: "denied", reason: "unknown_tool" });
    expect(run).not.toHaveBeenCalled();
  });

  test("a tool waits for its approval", async () => {
    const { runtime, admin, card } = await clientsOf(server);
    const run = vi.fn(() => "wiped");
    const result = runtime.gate(callOf("wipe"), run);
    const call = await card();
    expect(run).not.toHaveBeenCalled();
    await approve(admin)(call);
    expect(await result).toMatchObject({ status: "ran", value: "wiped" });
  });

  test("a decline gives the person's reason", async () => {
    const { runtime, admin } = await clientsOf(server);
    const onPending = ({ id }) =>
      admin.calls.resolve(id, { action: "decline", reason: "Keep it." });
    expect(await runtime.gate(callOf("wipe"), expect.unreachable, { onPending })).toMatchObject({
      status: "denied",
      reason: "declined",
      message: expect.stringContaining("Keep it."),
    });
  });

  test("an unanswered card ends the wait when it expires", async () => {
    const { runtime } = await clientsOf(server);
    const result = await runtime.gate(callOf("wipe", {}, { expires_in: 0.3 }), expect.unreachable);
    expect(result).toMatchObject({ status: "denied", reason: "expired" });
  });

  test.each([0, 0.2])("wait: %s leaves the card open for a later gate", async (wait) => {
    const { runtime, admin } = await clientsOf(server);
    const request = callOf("wipe");
    const first = await runtime.gate({ ...request, wait }, expect.unreachable);
    expect(first).toMatchObject({ status: "pending", call: { status: "pending" } });
    await approve(admin)(first.call);
    expect(await runtime.gate(request, () => 1, { wait })).toMatchObject({ status: "ran" });
  });

  test("of many gates on one approved call, one runs the tool", async () => {
    const { runtime, admin, card } = await clientsOf(server);
    const request = callOf("wipe");
    const run = vi.fn();
    const gates = Array.from({ length: 20 }, () => runtime.gate(request, run));
    await approve(admin)(await card());
    const denied = (await Promise.all(gates)).filter(({ reason }) => reason === "already_released");
    expect(denied).toHaveLength(19);
    expect(run).toHaveBeenCalledOnce();
  });

  test("a questions tool gets the person's answers", async () => {
    const { runtime, admin } = await clientsOf(server);
    const questions = [{ id: "name", prompt: "Its name?", type: "text" }];
    const onPending = ({ id }) =>
      admin.calls.resolve(id, { action: "answer", answers: { name: "Leads" } });
    const request = callOf("ask_user", { questions });
    const result = await runtime.gate(request, ({ call }) => call.answers, { onPending });
    expect(result).toMatchObject({ value: { name: "Leads" }, call: { status: "succeeded" } });
  });
});

describe("the input", () => {
  test("changed while the card waits, it runs nothing", async () => {
    const { runtime, admin, calls } = await clientsOf(server);
    const input = { note: { table: "a" } };
    const run = vi.fn();
    const onPending = (call) => {
      input.note.table = "b";
      return approve(admin)(call);
    };
    await expect(runtime.gate(callOf("add", input), run, { onPending })).rejects.toMatchObject({
      code: "input_changed",
    });
    expect(run).not.toHaveBeenCalled();
    expect(await calls()).toMatchObject([{ status: "failed", input: { note: { table: "a" } } }]);
  });

  test.each([[new Map([["a", 1]])], [new Set([1])], [NaN], [1n], [() => {}], [new Uint8Array(1)]])(
    "holding %s, which JSON would lose, it is refused unsent",
    async (note) => {
      const { runtime, calls } = await clientsOf(server);
      await expect(runtime.gate(callOf("list", { note }), vi.fn())).rejects.toMatchObject({
        code: "invalid_argument",
        message: expect.stringContaining('"note"'),
      });
      expect(await calls()).toEqual([]);
    },
  );
});

describe("the outcome", () => {
  const fail = (message) => () => Promise.reject(new Error(message));

  test.each([
    ["as it is", "No such table.", "No such table."],
    ["cut to fit, whole characters only", `a${"😀".repeat(9000)}`, `a${"😀".repeat(4999)}\ufffd`],
  ])("a tool's error is thrown, and recorded %s", async (_, message, recorded) => {
    const { runtime, calls } = await clientsOf(server);
    await expect(runtime.gate(callOf("list"), fail(message))).rejects.toThrow(message);
    expect(await calls()).toMatchObject([{ status: "failed", error: recorded }]);
  });

  test("an error that quotes a secret argument is recorded without it", async () => {
    const { runtime, admin, calls } = await clientsOf(server);
    await admin.grants.create({ key: "connect" });
    const request = callOf("connect", { service: "crm", token: "hunter2" });
    await expect(runtime.gate(request, fail("crm refused hunter2"))).rejects.toThrow("hunter2");
    expect(await calls()).toMatchObject([{ error: "crm refused [secret]" }]);
  });

  test("errorOf records a failure that the tool returned", async () => {
    const { runtime } = await clientsOf(server);
    const errorOf = (value) => value.error;
    expect(
      await runtime.gate(callOf("list"), () => ({ error: "Full" }), { errorOf }),
    ).toMatchObject({
      status: "ran",
      value: { error: "Full" },
      call: { status: "failed", error: "Full" },
    });
  });

  test("the result is kept when the outcome cannot be reported", async () => {
    const { runtime, admin } = await clientsOf(server);
    const result = await runtime.gate(callOf("list"), async () => {
      const { keys } = await admin.keys.list();
      await admin.keys.revoke(keys.find(({ role }) => role === "runtime").id);
      return "rows";
    });
    expect(result).toMatchObject({ value: "rows", reportError: { code: "unauthenticated" } });
  });
});

describe("aborting", () => {
  test("cancels the card", async () => {
    const { runtime, card, calls } = await clientsOf(server);
    const stop = new AbortController();
    const result = runtime.gate(callOf("wipe"), expect.unreachable, { signal: stop.signal });
    await card();
    stop.abort(new Error("Stopped."));
    await expect(result).rejects.toThrow("Stopped.");
    expect(await calls()).toMatchObject([{ status: "cancelled" }]);
  });

  test("beforehand, submits nothing", async () => {
    const { runtime, calls } = await clientsOf(server);
    const signal = AbortSignal.abort(new Error("Stopped."));
    await expect(runtime.gate(callOf("list"), vi.fn(), { signal })).rejects.toThrow("Stopped.");
    expect(await calls()).toEqual([]);
  });

  test.each([
    ["wipe", "cancelled"],
    ["list", "failed"],
  ])("while the answer for %s is on its way, leaves the call %s", async (tool, status) => {
    const { runtimeWith, calls } = await clientsOf(server);
    const stop = new AbortController();
    const runtime = runtimeWith({
      fetch: (...request) => fetch(...request).finally(() => stop.abort(new Error("Stopped."))),
    });
    const run = vi.fn();
    await expect(runtime.gate(callOf(tool), run, stop)).rejects.toThrow("Stopped.");
    expect(run).not.toHaveBeenCalled();
    expect(await calls()).toMatchObject([{ status }]);
  });
});

describe("faults", () => {
  test("an allow that is lost on the way is asked for again", async () => {
    const { runtimeWith } = await clientsOf(server);
    const lossy = vi.fn(fetch).mockImplementationOnce(async (...request) => {
      await fetch(...request);
      throw new TypeError("fetch failed");
    });
    const run = vi.fn();
    const result = await runtimeWith({ fetch: lossy }).gate(callOf("list"), run);
    expect(result.status).toBe("ran");
    expect(run).toHaveBeenCalledOnce();
  });

  test("a wait outlasts a crash of the server", async () => {
    const { runtime, admin, card } = await clientsOf(server);
    const onPending = vi.fn();
    const result = runtime.gate(callOf("wipe"), () => "wiped", { onPending });
    await expect.poll(() => onPending).toHaveBeenCalled();
    await server.restart({ signal: "SIGKILL" });
    await approve(admin)(await card());
    expect(await result).toMatchObject({ value: "wiped" });
  });
});
