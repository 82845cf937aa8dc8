import { describe, expect, test } from "vitest";
import { ensureOperatorKey } from "../../src/access/operator-key.ts";
import { catalogNames } from "../../src/importers/names.ts";
import { sampleTools, tool } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { operatorKey, useServer } from "../support/server.ts";
import { rpc, scriptedUpstream, startProxy, textOf, toolCall } from "./scripted.ts";
import { approve, impostors, workspaceOn } from "./support.ts";

const [dottedRead] = catalogNames(["files.read", "files_read"]);
const reads = ["files_read", "files_stat", "by.hand", "files_hidden"];
const server = useServer({
  tools: [...sampleTools, tool(dottedRead), ...reads.map((name) => tool(name, { write: false }))],
});

async function setUp(flags = ["--wait", "0"]) {
  const workspace = await workspaceOn(server);
  return { ...workspace, proxy: startProxy(workspace.env, flags) };
}

describe("no message reaches a tool ungated", () => {
  const params = { name: "wipe", arguments: {} };

  test.for([
    ["a notification", rpc({ method: "tools/call", params })],
    ["a null id", rpc({ id: null, method: "tools/call", params })],
    ["no jsonrpc member", { id: 1, method: "tools/call", params }],
    ["a method in another case", rpc({ id: 1, method: "Tools/Call", params })],
    ["a padded method", rpc({ id: 1, method: " tools/call\0", params })],
    ["a method in a list", rpc({ id: 1, method: ["tools/call"], params })],
    ["a second Method", rpc({ id: 1, method: "ping", Method: "tools/call", params })],
    ["a response with a Method", rpc({ id: 1, result: {}, Method: "tools/call", params })],
    ["a repeated method", `{"jsonrpc":"2.0","id":1,"method":"tools/call","method":"ping"}`],
    [
      "two on a line",
      `${JSON.stringify(rpc({ method: "a" }))}\r${JSON.stringify(toolCall(1, "wipe"))}`,
    ],
    ["positional parameters", rpc({ id: 1, method: "tools/call", params: ["wipe", {}] })],
    ["a name in a list", toolCall(1, ["list"])],
    ["arguments as text", toolCall(1, "list", '{"a":1}')],
    ["a batch in a batch", [[toolCall(1, "wipe")]]],
    ["made-up input responses", toolCall(1, "wipe", {}, { inputResponses: {}, requestState: "x" })],
  ])("%s", async ([, message]) => {
    const { proxy } = await setUp();
    proxy.send(message);
    await proxy.call("list", { marker: true });
    expect(await proxy.ran()).toEqual([{ name: "list", arguments: { marker: true } }]);
  });

  test("each member of a batch is gated, and the answers come as a batch", async () => {
    const { proxy } = await setUp();
    const notification = rpc({ method: "notifications/initialized" });
    proxy.send([toolCall(1, "wipe"), toolCall(2, "list"), notification, 7]);
    expect(await proxy.next(Array.isArray)).toMatchObject([
      { id: 1, result: { isError: true } },
      { id: 2, result: { content: [] } },
      { id: null, error: { code: -32_600 } },
    ]);
    expect(await proxy.ran()).toEqual([{ name: "list", arguments: {} }]);
  });

  test("a repeated id cannot change a call that waits", async () => {
    const { proxy, cards, resolve } = await setUp([]);
    proxy.send(toolCall(1, "wipe", { table: "a" }));
    const [card] = await cards();
    expect((await proxy.ask(toolCall(1, "wipe", { table: "b" }))).error.code).toBe(-32_600);
    await resolve(card, approve);
    await proxy.next(({ result }) => result);
    expect(await proxy.ran()).toEqual([{ name: "wipe", arguments: { table: "a" } }]);
  });

  test("the upstream gets the name and arguments that were decided on, and no others", async () => {
    const { proxy } = await setUp();
    const doubled = `"name":"wipe","name":"list","Name":"wipe","arguments":{"a":1,"a":2},"Arguments":{}`;
    proxy.send(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{${doubled}}}`);
    await proxy.next(({ id }) => id === 1);
    expect(await proxy.lines()).toEqual([JSON.stringify(toolCall(1, "list", { a: 2 }))]);
  });

  test.for(["9007199254740993", "1e999", `${"[".repeat(1e5)}${"]".repeat(1e5)}`])(
    "an argument that would not arrive as it was sent is refused (%#)",
    async (value) => {
      const { proxy } = await setUp();
      proxy.send(JSON.stringify(toolCall(1, "list", { n: "N" })).replace('"N"', value));
      expect(textOf(await proxy.next(({ id }) => id === 1))).toMatch(/did not run/);
      expect(await proxy.ran()).toEqual([]);
    },
  );

  test.for(impostors)("nothing runs or is listed when Assent %s", async ([, impostor]) => {
    const proxy = startProxy({ ASSENT_URL: await impostor(), ASSENT_KEY: "key" });
    expect(textOf(await proxy.call("list"))).toMatch(/did not run\. Assent/);
    expect((await proxy.request("tools/list")).error.message).toMatch(/Assent at/);
    expect(await proxy.ran()).toEqual([]);
  });
});

describe("the list of tools", () => {
  const namesIn = ({ result }) => result.tools.map(({ name }) => name);

  test("keeps the upstream's pages, less unknown and denied tools", async () => {
    const { proxy, restrict } = await setUp();
    await restrict("wipe", "deny");
    const first = await proxy.request("tools/list");
    const second = await proxy.request("tools/list", { cursor: first.result.nextCursor });
    expect(namesIn(first)).toEqual(["list", "add"]);
    expect(namesIn(second)).toEqual([
      "ask_user",
      "files.read",
      "files_read",
      "files.stat",
      "by.hand",
    ]);
    expect(second.result.nextCursor).toBeUndefined();
    await expect.poll(() => proxy.output.stderr).toContain("not listed: not_catalogued");
  });

  test("a name with a dot never takes another tool's class", async () => {
    const { proxy, calls } = await setUp();
    for (const name of ["files.read", "files.stat", "by.hand", "files.hidden"])
      await proxy.call(name);
    const recorded = async () => (await calls()).map((call) => [call.tool, call.status]);
    await expect.poll(recorded).toEqual([
      [dottedRead, "pending"],
      ["files_stat", "succeeded"],
      ["by.hand", "succeeded"],
      ["files.hidden", "denied"],
    ]);
    expect((await proxy.ran()).map(({ name }) => name)).toEqual(["files.stat", "by.hand"]);
  });

  test("the client is told when a restriction has changed it", async () => {
    const { proxy, restrict } = await setUp();
    await proxy.request("initialize");
    await proxy.request("tools/list");
    await restrict("*", "deny");
    expect(textOf(await proxy.call("list"))).toMatch(/paused/);
    await proxy.next(({ method }) => method === "notifications/tools/list_changed");
    expect(namesIn(await proxy.request("tools/list"))).toEqual([]);
  });

  test("a client whose list failed is told when Assent is back", async () => {
    const { proxy } = await setUp();
    await proxy.request("initialize");
    await proxy.request("tools/list");
    await server.stop();
    expect(await proxy.request("tools/list")).toHaveProperty("error");
    await server.start();
    await proxy.call("not_catalogued");
    await proxy.next(({ method }) => method === "notifications/tools/list_changed");
  });
});

describe("all else", () => {
  test("only protocol reaches standard output, and it stays as the upstream wrote it", async () => {
    const { proxy } = await setUp();
    const exact = '{"jsonrpc":"2.0","method":"note","params":{"n":9007199254740993}}';
    await proxy.request("test/print", { text: `Server started\n{"level":"info"}\n${exact}` });
    expect(proxy.output.stdout.split("\n")).toEqual([exact, expect.stringContaining("result"), ""]);
    await expect.poll(() => proxy.output.stderr).toContain("Server started");
  });

  test("Assent's keys are masked in whatever the upstream sends", async () => {
    const { proxy, env } = await setUp();
    const key = ensureOperatorKey(folderWith());
    const result = { text: `${key} ${env.ASSENT_KEY} assent_key_list`, blob: btoa(key) };
    const masked = { text: "[secret] [secret] assent_key_list", blob: btoa("[secret]") };

    expect((await proxy.call("list", { result })).result).toEqual(masked);
    proxy.send([rpc({ id: 1, method: "resources/read", params: { result } })]);
    expect(await proxy.next(Array.isArray)).toMatchObject([{ result: masked }]);
    const text = JSON.stringify(rpc({ method: "note", params: result }));
    await proxy.request("test/print", { text });
    expect((await proxy.next(({ method }) => method === "note")).params).toEqual(masked);
  });

  test("a line that is broken or too long gets an error, and the next is served", async () => {
    const { proxy } = await setUp();
    proxy.send("{broken");
    proxy.send("x".repeat(65 * 2 ** 20));
    proxy.send(`\uFEFF${JSON.stringify(rpc({ id: 1, method: "ping" }))}\r`);
    await proxy.next(({ id }) => id === 1);
    expect(proxy.received().map(({ error }) => error?.code)).toEqual([-32_700, -32_600, undefined]);
  });

  test("the upstream gets the environment less ASSENT_*", async () => {
    const { env } = await workspaceOn(server);
    const proxy = startProxy({ ...env, assent_other: "x", GITHUB_TOKEN: "kept" });
    const inherited = (await proxy.request("test/env")).result.env;
    expect(inherited.GITHUB_TOKEN).toBe("kept");
    expect(Object.keys(inherited).filter((name) => /^assent_/i.test(name))).toEqual([]);
  });

  test("requests that are piped in are answered before it exits", async () => {
    const { env } = await workspaceOn(server);
    const stdin = JSON.stringify(toolCall(1, "list"));
    const { status, stdout } = await assent(["proxy", "--", ...scriptedUpstream], { env, stdin });
    expect([status, JSON.parse(stdout)]).toEqual([0, rpc({ id: 1, result: { content: [] } })]);
  });

  test.for([
    ["", /Name one MCP server/],
    ["--upstream http://127.0.0.1:1 -- node", /Name one MCP server/],
    ["--upstream file:///server", /http or https/],
    ["--wait soon -- node", /number of seconds/],
    ["--prefix= -- node", /--prefix must not be empty/],
    ["-- node", /ASSENT_KEY is not set/],
  ])("proxy %s says what is wrong", async ([flags, cause]) => {
    const env = { ASSENT_URL: server.url, ASSENT_OPERATOR_KEY: operatorKey };
    const result = await assent(["proxy", ...flags.split(" ").filter(Boolean)], { env });
    expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(cause) });
  });
});
