import { describe, expect, test } from "vitest";
import { operatorKeyFor } from "../../dist/cli/connection.js";
import { createClient } from "../../dist/client/index.js";
import { callOf } from "../client/support.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { deadUrl } from "../support/port.ts";
import { operatorKey, useServer } from "../support/server.ts";
import { untilPast } from "../support/time.ts";
import { cells, commandLineOf } from "./support.ts";

const server = useServer();

const failure = (text) => ({ status: 1, stdout: "", stderr: expect.stringContaining(text) });

describe("connecting", () => {
  const data = () => folderWith({ "operator.key": `${operatorKey}\r\n` });

  test("without ASSENT_KEY, the data folder's operator key is used", async () => {
    const args = ["grants", "--url", server.url, "list", "--data", data(), "--workspace", "empty"];
    expect(await assent(args)).toEqual({ status: 0, stdout: "No grants.\n", stderr: "" });
  });

  test.each(["localhost", "127.8.0.1", "[::1]"])("the operator key is given for %s", (host) => {
    expect(operatorKeyFor(new URL(`http://${host}`), data())).toContain(operatorKey);
  });

  test.each(["example.com", "localhost.example.com", "127.0.0.1.example.com", "10.0.0.1"])(
    "the operator key is kept from %s",
    (host) => {
      expect(() => operatorKeyFor(new URL(`https://${host}`), data())).toThrow("Set ASSENT_KEY");
    },
  );

  test("an empty ASSENT_KEY does not fall back to the operator key", async () => {
    const env = { ASSENT_URL: server.url, ASSENT_DATA: data(), ASSENT_KEY: "" };
    expect(await assent(["tools"], { env })).toMatchObject(failure("ASSENT_KEY is empty"));
  });

  test("a refused key's message says where the key came from", async () => {
    const args = ["tools", "--url", server.url];
    const otherFolder = folderWith({ "operator.key": "x".repeat(40) });
    expect(await assent([...args, "--data", otherFolder])).toMatchObject(failure("with --data"));
    const env = { ASSENT_KEY: "mistyped" };
    expect(await assent(args, { env })).toMatchObject(failure("came from ASSENT_KEY"));
  });

  test("a missing key and a stopped server each get one line", async () => {
    const url = await deadUrl();
    const noKey = await assent(["tools", "--url", url]);
    const noServer = await assent(["tools", "--url", url, "--data", data()]);
    expect(noKey.stderr).toMatch(/^assent: No key: .*operator.key does not exist.*\n$/);
    expect(noServer.stderr).toMatch(/^assent: Assent at \S+ cannot be reached.*\n$/);
  });
});

test("tools gives each tool's class and standing decision", async () => {
  const { run, json, admin } = await commandLineOf(server);
  await admin.grants.create({ key: "family:signals" });
  expect(cells(await run("tools", "--area", "signals"))).toEqual([
    ["TOOL", "AREA", "CLASS", "DECISION", "GRANTED BY"],
    ["search", "signals", "conditional write", "ask", "-"],
    ["track", "signals", "write", "allow", "family:signals"],
  ]);
  expect(await json("tools")).toEqual(await admin.tools.list());
  expect((await run("tools", "search")).stdout).toMatch(/Writes when +has\(input.table_id\)/);
});

describe("check", () => {
  test.each([
    [["search"], 0, "allow (read)"],
    [["search", "--input", '{"table_id": "t"}'], 2, "ask (no_grant)"],
    [["nothing"], 3, "deny (unknown_tool)"],
  ])("%j exits %i", async (args, status, text) => {
    const { run } = await commandLineOf(server);
    const stdout = expect.stringContaining(text);
    expect(await run("check", ...args)).toMatchObject({ status, stdout });
  });

  test("an input can come from a file with a byte order mark", async () => {
    const { env } = await commandLineOf(server);
    const stdin = '\ufeff{\r\n"method": "delete"\r\n}\r\n';
    const { stdout } = await assent(["check", "edit", "--input", "-"], { env, stdin });
    expect(stdout).toContain("ask (destructive)");
  });
});

test.each([
  [["check", "add", "--input", "{table: 1}"], "must be a JSON object"],
  [["grants", "add", "add", "--expires", "tomorrow"], "such as 30m"],
  [["grants", "add", "add", "--where", '{"note": 1e999}'], "JSON cannot carry"],
  [["grants", "add", "wipe"], "destructive"],
  [["grants", "revoke", "ad"], "No grant has the id or key ad"],
  [["grants", "remove", "add"], "remove"],
  [["restrictions", "set", "add", "allow"], "ask, deny"],
  [["restrictions", "lift", "ad"], "No restriction has the key ad"],
  [["keys", "create", "ci"], "--role"],
  [["calls", "--status", "waiting"], "status"],
  [["calls", "show", ".."], "cannot be used as an id"],
])("%j fails, and says why", async (args, cause) => {
  const { run, admin } = await commandLineOf(server);
  expect(await run(...args)).toMatchObject(failure(cause));
  expect((await admin.grants.list()).grants).toEqual([]);
});

test("grants are made with limits, and revoked by id or by key", async () => {
  const { run, json, admin } = await commandLineOf(server);
  const limits = ["--thread", "t", "--user", "ann", "--where", '{"table":"a"}', "--expires", "2h"];
  const limited = await json("grants", "add", "add", ...limits);
  expect(limited).toMatchObject({ thread_id: "t", user: "ann", where: { table: "a" } });
  expect((Date.parse(limited.expires_at) - Date.now()) / 3_600_000).toBeCloseTo(2, 1);
  await admin.grants.create({ key: "add" });
  await admin.grants.create({ key: "family:tables" });

  await run("grants", "revoke", limited.id);
  await run("grants", "revoke", "family:tables");
  expect((await json("grants")).grants).toMatchObject([{ key: "add", where: null }]);
});

test("restrictions are set, listed and lifted", async () => {
  const { run, admin } = await commandLineOf(server);
  await run("restrictions", "set", "*", "deny");
  expect(await admin.check({ tool: "list" })).toMatchObject({ decision: "deny" });
  expect(cells(await run("restrictions"))[1].slice(0, 2)).toEqual(["*", "deny"]);
  await run("restrictions", "lift", "*");
  expect(await admin.check({ tool: "list" })).toMatchObject({ decision: "allow" });
});

test("an inherited restriction is not reported as lifted", async () => {
  const { run } = await commandLineOf(server);
  await run("restrictions", "set", "pay", "deny", "--workspace", "*");
  expect(await run("restrictions", "lift", "pay")).toMatchObject(failure("still holds"));
  expect(await run("restrictions", "lift", "pay", "--workspace", "*")).toMatchObject({ status: 0 });
});

test("a new key's secret is all of standard output, and works until it is revoked", async () => {
  const { run, json } = await commandLineOf(server);
  const { stdout } = await run("keys", "create", "Ann's", "--role", "member", "--user", "ann");
  const ann = createClient({ url: server.url, key: stdout });
  expect(await ann.me()).toMatchObject({ role: "member", user: "ann" });
  await run("keys", "revoke", (await json("keys")).keys.find(({ user }) => user === "ann").id);
  await expect(ann.me()).rejects.toMatchObject({ status: 401 });
});

test("open prints a link that signs in to the workspace", async () => {
  const { run, id } = await commandLineOf(server);
  const [page, token] = (await run("open")).stdout.trim().split("#token=");
  expect(page).toBe(`${server.url}/sign-in`);
  const session = await createClient({ url: server.url }).sessions.create({ token });
  expect(session).toMatchObject({ workspace: id, role: "admin" });
});

test("connect warns of a prefix that no tool has", async () => {
  const { run } = await commandLineOf(server);
  const { stderr } = await run("connect", "mcp", "--prefix", "typo", "--", "server");
  expect(stderr).toContain("has the prefix typo");
});

describe("calls", () => {
  const questions = [{ id: "q", prompt: "Which?", type: "text" }];

  test.each([
    ["add", ["approve", "--remember", "thread"], { status: "approved" }],
    ["add", ["decline", "--reason", "No."], { status: "declined", decline_reason: "No." }],
    ["add", ["cancel"], { status: "cancelled" }],
    ["ask_user", ["answer", "--answers", '{"q":"A"}'], { answers: { q: "A" } }],
  ])("on %s, %j", async (tool, args, expected) => {
    const { run, runtime, calls } = await commandLineOf(server);
    const { call } = await runtime.calls.submit(callOf(tool, { questions }));
    expect(await run("calls", ...args, call.id)).toMatchObject({ status: 0 });
    expect(await calls()).toMatchObject([expected]);
  });

  test("show names who made the grant that a call ran under, also once it is revoked", async () => {
    const { run, runtime, id } = await commandLineOf(server);
    const grantsOf = (user) =>
      createClient({ url: server.url, key: operatorKey, workspace: id, user }).grants;
    const key = "add";
    await grantsOf("earlier").create({ key });
    await grantsOf("earlier").revokeByKey(key);
    await grantsOf("maker").create({ key });
    await grantsOf("elsewhere").create({ key, thread_id: "another" });
    const { call } = await runtime.calls.submit(callOf(key));
    await untilPast(call.released_at);
    await grantsOf("revoker").revokeByKey(key);
    await grantsOf("later").create({ key });
    expect((await run("calls", "show", call.id)).stdout).toMatch(/Grant made by +maker, at [^;]+$/);
  });

  test("that are not found are said to be missing from this workspace", async () => {
    const { run, id } = await commandLineOf(server);
    expect((await run("calls")).stdout).toBe(`No calls in the workspace ${id}.\n`);
    expect(await run("calls", "show", "x")).toMatchObject(failure(`in the workspace ${id}`));
  });

  test("are filtered, limited and exported", async () => {
    const { run, runtime } = await commandLineOf(server);
    for (const tool of ["add", "wipe", "list"]) await runtime.calls.submit(callOf(tool));
    const listed = await run("calls", "--status", "pending", "--since", "1h", "--limit", "1");
    expect(cells(listed).map((row) => row[2])).toEqual(["TOOL", "wipe"]);
    expect(listed.stderr).toContain("--limit");
    const { stdout } = await run("calls", "export", "--status", "pending");
    expect(stdout.trim().split("\n")).toHaveLength(3);
  });

  test("an input is shown whole, and nothing in it is hidden or obeyed", async () => {
    const { run, runtime } = await commandLineOf(server);
    const hidden = "\x1b[2J\r\x9b\x7f\u200b\u202e\u2028\u00a0\u3164\u{e0041}";
    const input = {
      long: `${"x".repeat(10_000)}; rm -rf /`,
      script: `a\n${hidden}`,
      [hidden]: [hidden],
    };
    const fields = { summary: hidden, user: "ann\u202e" };
    const { call } = await runtime.calls.submit(callOf("wipe", input, fields));

    const shown = await run("calls", "show", call.id);
    const asJson = await run("calls", "show", call.id, "--json");
    const listed = await run("calls");
    for (const { stdout } of [shown, asJson, listed]) expect(stdout).toMatch(/^[ -~│\n]+$/);
    expect(shown.stdout).toContain(input.long);
    expect(shown.stdout).toContain(String.raw`│ \u001b[2J\u000d\u009b\u007f\u200b\u202e`);
    expect(JSON.parse(asJson.stdout).input).toEqual(input);
    expect(JSON.parse((await run("calls", "export", "--json")).stdout).input).toEqual(input);
    expect((await run("calls", "export")).stdout).not.toMatch(/(?![\r\n])\p{Cc}/u);
  });
});
