import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/files.ts";
import { operatorKey, unique, useServer } from "../support/server.ts";
import { approve, impostors, listen, start, workspaceOn } from "./support.ts";

const server = useServer();

const payload = (tool_name, tool_input = {}, fields = {}) =>
  JSON.stringify({
    session_id: "session-1",
    transcript_path: "/home/me/.claude/projects/app/session-1.jsonl",
    cwd: "/home/me/app",
    permission_mode: "default",
    hook_event_name: "PreToolUse",
    tool_name,
    tool_input,
    tool_use_id: unique("toolu"),
    ...fields,
  });

/** `verdict` gives what Claude Code would read, once the hook has exited with status 0. */
function startHook(env, stdin, flags = []) {
  const { child, output, exited } = start(["hook", "claude-code", ...flags], env);
  if (stdin !== undefined) child.stdin.end(stdin);
  async function verdict() {
    expect(await exited).toBe(0);
    return output.stdout === "" ? undefined : JSON.parse(output.stdout).hookSpecificOutput;
  }
  return { child, exited, verdict };
}

const hook = (...given) => startHook(...given).verdict();

const verdictOf = (permissionDecision) => (reason) => ({
  hookEventName: "PreToolUse",
  permissionDecision,
  permissionDecisionReason: expect.stringMatching(reason),
});
const allowed = verdictOf("allow");
const denied = verdictOf("deny");

describe("a decision", () => {
  test("a read prints nothing, and is recorded under Claude Code's ids", async () => {
    const { env, calls } = await workspaceOn(server);
    expect(await hook(env, payload("list", {}, { tool_use_id: "toolu_1" }))).toBeUndefined();
    expect(await calls()).toMatchObject([
      { thread_id: "session-1", tool_call_id: "toolu_1", tool: "list", status: "released" },
    ]);
  });

  test("an MCP tool is looked up without mcp__, and allowed by its grant", async () => {
    const { env, grant } = await workspaceOn(server);
    await grant("mail__send");
    expect(await hook(env, payload("mcp__mail__send"))).toEqual(allowed(/grant mail__send/));
  });

  test("no MCP name stands for a built-in tool", async () => {
    const { env } = await workspaceOn(server);
    expect(await hook(env, payload("mcp__list"))).toEqual(denied(/not a known tool/));
  });

  test("an approval allows the call once", async () => {
    const { env, cards, resolve } = await workspaceOn(server);
    const stdin = payload("wipe", { table: "a" });
    const verdict = hook(env, stdin);
    const [card] = await cards();
    expect(card).toMatchObject({
      input: { table: "a" },
      summary: expect.stringContaining("/home/me/app"),
    });
    await resolve(card, approve);
    expect(await verdict).toEqual(allowed(/approved/));
    expect(await hook(env, stdin)).toEqual(denied(/second time/));
  });

  test("a decline gives the model the person's reason", async () => {
    const { env, answer } = await workspaceOn(server);
    const verdict = hook(env, payload("wipe"));
    await answer({ action: "decline", reason: 'Keep "a".' });
    expect(await verdict).toEqual(denied(/Keep "a"\./));
  });

  test("answers to a questions tool reach the model", async () => {
    const { env, answer } = await workspaceOn(server);
    const questions = [{ id: "city", prompt: "Where?", type: "text" }];
    const verdict = hook(env, payload("ask_user", { questions }));
    await answer({ action: "answer", answers: { city: "Oslo" } });
    expect((await verdict).additionalContext).toContain('{"city":"Oslo"}');
  });

  test("a restricted read is denied, also with --unknown pass", async () => {
    const { env, restrict } = await workspaceOn(server);
    await restrict("list", "deny");
    expect(await hook(env, payload("list"), ["--unknown", "pass"])).toEqual(denied(/never run/));
  });

  test("--unknown pass leaves an unknown tool to Claude Code, and records no denial", async () => {
    const { env, calls } = await workspaceOn(server);
    expect(await hook(env, payload("New"), ["--unknown", "pass"])).toBeUndefined();
    expect(await calls()).toEqual([]);
    expect(await hook(env, payload("New"))).toEqual(denied(/not a known tool/));
  });

  test("an input of 1 MB is decided, and one over the limit is denied", async () => {
    const { env, grant } = await workspaceOn(server);
    await grant("add");
    const note = "é".repeat(500_000);
    expect(await hook(env, payload("add", { note }))).toEqual(allowed(/grant/));
    expect(await hook(env, payload("add", { note: note.repeat(5) }))).toEqual(
      denied(/did not run/),
    );
  });
});

describe("giving up", () => {
  test("when the wait is over, the card is cancelled", async () => {
    const { env, statuses } = await workspaceOn(server);
    expect(await hook(env, payload("wipe"), ["--wait", "0.2"])).toEqual(denied(/Nobody answered/));
    expect(await statuses()).toEqual(["cancelled"]);
  });

  test.for(["SIGTERM", "SIGINT", "SIGHUP"])("%s cancels the card", async (signal) => {
    const { env, cards, statuses } = await workspaceOn(server);
    const { child, verdict } = startHook(env, payload("wipe"));
    await cards();
    child.kill(signal);
    expect(await verdict()).toEqual(denied(signal));
    expect(await statuses()).toEqual(["cancelled"]);
  });

  test("the card is cancelled when Claude Code has gone", async () => {
    const { env, cards, statuses } = await workspaceOn(server);
    const { child, exited } = startHook(env, payload("wipe"));
    await cards();
    child.stdout.destroy();
    expect(await exited).toBe(0);
    expect(await statuses()).toEqual(["cancelled"]);
  });

  test("the card of a hook that is killed expires with the hook's wait", async () => {
    const { env, cards } = await workspaceOn(server);
    startHook(env, payload("wipe"), ["--wait", "30"]);
    const [card] = await cards();
    expect(Date.parse(card.expires_at) - Date.parse(card.created_at)).toBe(33_000);
  });

  test("a crash is a denial", async () => {
    const { env, cards, statuses } = await workspaceOn(server);
    const folder = folderWith({
      "crash.mjs": `process.on("SIGWINCH", () => { throw Error("Boom") })`,
    });
    const NODE_OPTIONS = `--import=${pathToFileURL(join(folder, "crash.mjs")).href}`;
    const { child, verdict } = startHook({ ...env, NODE_OPTIONS }, payload("wipe"));
    await cards();
    child.kill("SIGWINCH");
    expect(await verdict()).toEqual(denied(/Boom/));
    expect(await statuses()).toEqual(["cancelled"]);
  });

  test("a silent server, and input that never ends, are denied long before the wait", async () => {
    const { env } = await workspaceOn(server);
    const { url } = await listen(() => {});
    const flags = ["--wait", "600"];
    expect(
      await Promise.all([
        hook({ ...env, ASSENT_URL: url }, payload("list"), flags),
        hook(env, undefined, flags),
      ]),
    ).toEqual([denied(/did not answer/), denied(/did not end/)]);
  });
});

describe("a failure is a denial, even of a read", () => {
  test.for(impostors)("the server %s", async ([, impostor]) => {
    const env = { ASSENT_URL: await impostor(), ASSENT_KEY: "key" };
    const verdicts = [[], ["--unknown", "pass"]].map((flags) => hook(env, payload("list"), flags));
    expect(await Promise.all(verdicts)).toEqual([denied(/did not run/), denied(/did not run/)]);
  });

  test.for([
    ["nothing", "", /not a JSON object/],
    ["broken JSON", payload("list").slice(0, -1), /not a JSON object/],
    ["bytes that are not UTF-8", Buffer.from(payload("list", { a: "é" }), "latin1"), /utf-8/],
    ["too much", " ".repeat(17 * 2 ** 20), /over 16 MiB/],
    ["no tool", payload(undefined), /no tool_name/],
    ["no session", payload("list", {}, { session_id: 7 }), /no session_id/],
    ["an input that is text", payload("list", "{}"), /tool_input/],
    ["another event", payload("list", {}, { hook_event_name: "Stop" }), /PreToolUse only/],
  ])("standard input holds %s", async ([, stdin, reason]) => {
    const { env } = await workspaceOn(server);
    expect(await hook(env, stdin)).toEqual(denied(reason));
  });

  test.for(["--wiat 5", "--wait soon", "--wait", "--unknown allow", "--url nowhere", "extra"])(
    "the flags are %s",
    async (flags) => {
      const { env } = await workspaceOn(server);
      expect(await hook(env, payload("list"), flags.split(" "))).toEqual(denied(/did not run/));
    },
  );

  test("the key is wrong", async () => {
    const env = { ASSENT_URL: server.url, ASSENT_KEY: "wrong" };
    expect(await hook(env, payload("list"))).toEqual(denied(/did not run/));
  });

  test("there is no key but the operator's", async () => {
    const ASSENT_DATA = folderWith({ "operator.key": operatorKey });
    const env = { ASSENT_URL: server.url, ASSENT_DATA, ASSENT_OPERATOR_KEY: operatorKey };
    expect(await hook(env, payload("list"))).toEqual(denied(/ASSENT_KEY is not set/));
  });
});
