import { expect, test } from "vitest";
import { callOf } from "../client/support.ts";
import { assent } from "../support/cli.ts";
import { useServer } from "../support/server.ts";
import { commandLineOf } from "./support.ts";

const server = useServer();

const MENU = "[s] skip: ";

/** `see` waits for text that is new since it last found some. `reply` then types a line. */
function sitAt({ child, output, exited }) {
  let read = 0;
  async function see(text) {
    await expect.poll(() => output.stdout.slice(read)).toContain(text);
    const from = read;
    read = output.stdout.indexOf(text, read) + text.length;
    return output.stdout.slice(from, read);
  }
  const type = (line) => child.stdin.write(`${line}\n`);
  const reply = (prompt, line) => see(prompt).finally(() => type(line));
  return { see, type, reply, leave: () => (child.stdin.end(), exited) };
}

test("a card that comes is shown, and approving it releases the runtime", async () => {
  const { start, runtime } = await commandLineOf(server);
  const { see, reply, leave } = sitAt(start("approvals"));
  await see("Waiting for cards.");
  const result = runtime.gate(callOf("wipe", { table: "a\u202e" }), () => "wiped");

  const shown = await reply(MENU, "y");
  expect(shown).toContain("Use wipe (destructive)");
  expect(shown).toContain(String.raw`table: "a\u202e"`);
  expect(shown).not.toContain("from now on");
  expect(await result).toMatchObject({ value: "wiped" });
  expect(await leave()).toBe(0);
});

test("waiting cards come oldest first, to be skipped, declined or remembered", async () => {
  const { start, runtime, admin, calls } = await commandLineOf(server);
  for (const tool of ["wipe", "pay", "add"]) await runtime.calls.submit(callOf(tool));
  const { see, reply } = sitAt(start("approvals"));
  await reply(MENU, "s");
  await reply(MENU, "n");
  await reply("Why?", "Too dear.");
  await reply(MENU, "always");
  await see("Waiting for cards.");

  expect(await calls()).toMatchObject([
    { tool: "add", status: "approved" },
    { tool: "pay", decline_reason: "Too dear." },
    { tool: "wipe", status: "pending" },
  ]);
  expect((await admin.grants.list()).grants).toMatchObject([{ key: "add" }]);
});

test("questions are asked until each has an answer that fits", async () => {
  const { start, runtime } = await commandLineOf(server);
  const options = [{ label: "Red" }, { label: "Green" }, { label: "Blue" }];
  const questions = [
    { id: "one", prompt: "One?", type: "single_select", options },
    { id: "some", prompt: "Some?", type: "multi_select", options },
    { id: "note", prompt: "Note?", type: "text", required: false },
  ];
  const result = runtime.gate(callOf("ask_user", { questions }), ({ call }) => call.answers);
  const { reply } = sitAt(start("approvals"));
  await reply(MENU, "a");
  for (const line of ["", "4", "1,2", "2"]) await reply("One number: ", line);
  await reply("as 1,3: ", "3, 1");
  await reply("(Enter to skip): ", "");
  expect((await result).value).toEqual({ one: "Green", some: ["Blue", "Red"], note: null });
});

test("neither Enter nor a yes typed ahead approves a card", async () => {
  const { start, runtime, calls } = await commandLineOf(server);
  for (const tool of ["add", "wipe"]) await runtime.calls.submit(callOf(tool));
  const { see, reply, leave } = sitAt(start("approvals"));
  await reply(MENU, "y\ny");
  await reply(MENU, "");
  await see(MENU);
  expect(await leave()).toBe(0);
  expect(await calls()).toMatchObject([{ status: "pending" }, { status: "approved" }]);
});

test("a yes meant for a card that was settled elsewhere does not reach the next", async () => {
  const { start, runtime, admin, calls } = await commandLineOf(server);
  const { call } = await runtime.calls.submit(callOf("add"));
  await runtime.calls.submit(callOf("wipe"));
  const { see, reply } = sitAt(start("approvals"));
  await see(MENU);
  await admin.calls.resolve(call.id, { action: "decline" });
  await reply("Settled elsewhere: declined.", "y");
  expect(await see(MENU)).toContain("Use wipe");
  expect(await calls()).toMatchObject([{ status: "pending" }, { status: "declined" }]);
});

test("with --json each card is a line, also after a crash of the server", async () => {
  const { start, runtime } = await commandLineOf(server);
  const { see } = sitAt(start("approvals", "--json"));
  await runtime.calls.submit(callOf("add"));
  expect(JSON.parse(await see("\n"))).toMatchObject({ tool: "add" });
  await server.restart({ signal: "SIGKILL" });
  await runtime.calls.submit(callOf("wipe"));
  expect(JSON.parse(await see("\n"))).toMatchObject({ tool: "wipe" });
});

test("a runtime's key is told that it cannot answer", async () => {
  const { env, key } = await commandLineOf(server);
  expect(await assent(["approvals"], { env: { ...env, ASSENT_KEY: key } })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("A runtime key cannot answer cards"),
  });
});
