import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, InMemoryTransport } from "@modelcontextprotocol/server";
import { describe, expect, test, vi } from "vitest";
import { assentBin } from "../support/cli.ts";
import { useServer } from "../support/server.ts";
import { connectClient } from "./mcp-client.ts";
import { createUpstream } from "./sdk-upstream.js";
import { approve, listen, workspaceOn } from "./support.ts";

const server = useServer();

async function overHttp(handle) {
  const { url, close } = await listen((request, response) => {
    if (request.headers.authorization === "Bearer upstream-key") void handle(request, response);
    else response.writeHead(401).end();
  });
  return { flags: ["--upstream", url, "--header", "Authorization: Bearer upstream-key"], close };
}

const upstreams = {
  stdio: () => ({
    flags: ["--", process.execPath, fileURLToPath(new URL("sdk-upstream.js", import.meta.url))],
  }),
  "HTTP with a session": async () => {
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
    await createUpstream([]).connect(transport);
    return { transport, ...(await overHttp((...given) => transport.handleRequest(...given))) };
  },
  "stateless HTTP": () => {
    const log = [];
    return overHttp(toNodeHandler(createMcpHandler(() => createUpstream(log))));
  },
};

const clientOn = (flags, { env }, options) =>
  connectClient({ command: process.execPath, args: [assentBin, "proxy", ...flags], env }, options);

async function setUp(kind, options) {
  const workspace = await workspaceOn(server);
  const upstream = await upstreams[kind]();
  const capabilities = { elicitation: { form: {} } };
  const client = await clientOn(upstream.flags, workspace, { capabilities, ...options });
  const log = async () => (await client.readResource({ uri: "notes://log" })).contents[0].text;
  return { ...workspace, upstream, client, log };
}

const auto = { versionNegotiation: { mode: "auto" } };

describe.for([
  ["stdio", "2025-11-25", {}],
  ["stdio", "2026-07-28", auto],
  ["HTTP with a session", "2025-11-25", auto],
  ["stateless HTTP", "2026-07-28", auto],
])("the official client and server, on %s in revision %s", ([kind, revision, options]) => {
  test("lists pass through, less the unknown tool", async () => {
    const { client } = await setUp(kind, options);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      "add",
      "list",
      "wipe",
    ]);
    expect((await client.listResources()).resources).toMatchObject([{ uri: "notes://log" }]);
    expect((await client.getPrompt({ name: "greet" })).messages[0].content.text).toBe("Hello");
    expect((await client.callTool({ name: "not_catalogued" })).isError).toBe(true);
  });

  test("a write runs if it is approved, and not if it is declined", async () => {
    const { client, answer, log, statuses } = await setUp(kind, options);
    const declined = client.callTool({ name: "add", arguments: { table: "a" } });
    await answer({ action: "decline", reason: "Not there." });
    expect(await declined).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("Not there.") }],
    });

    const approved = client.callTool({ name: "add", arguments: { table: "Zoë's" } });
    await answer(approve);
    expect((await approved).content).toEqual([{ type: "text", text: "Added." }]);
    expect(await log()).toBe("add Zoë's");
    await expect.poll(statuses).toEqual(["declined", "succeeded"]);
  });

  test("progress comes back, and a cancellation reaches the running tool", async () => {
    const { client, log, statuses } = await setUp(kind, options);
    const cancel = new AbortController();
    const onprogress = vi.fn(() => cancel.abort("Enough."));
    const call = client.callTool({ name: "list" }, { signal: cancel.signal, onprogress });
    await expect(call).rejects.toThrow(/Enough/);
    expect(onprogress).toHaveBeenCalledWith({ progress: 1, total: 2 });
    await expect.poll(log).toBe("cancelled");
    await expect.poll(statuses).toEqual(["failed"]);
  });

  test("a tool that asks the client for input needs one approval", async () => {
    const { client, answer, statuses } = await setUp(kind, options);
    client.setRequestHandler("elicitation/create", () => ({
      action: "accept",
      content: { table: "b" },
    }));
    const call = client.callTool({ name: "wipe" });
    await answer(approve);
    expect((await call).content).toEqual([{ type: "text", text: "Wiped b." }]);
    await expect.poll(statuses).toEqual(["succeeded"]);
  });

  test("the client hears that a restriction has changed its tools", async () => {
    const onChanged = vi.fn();
    const listChanged = { tools: { debounceMs: 0, onChanged } };
    const { client, restrict } = await setUp(kind, { ...options, listChanged });
    await client.listTools();
    await restrict("family:tables", "deny");
    await client.callTool({ name: "add" });
    await expect.poll(() => onChanged.mock.lastCall).toEqual([null, []]);
  });
});

test.for(["2024-11-05", "2025-03-26", "2025-06-18"])("revision %s is gated", async (revision) => {
  const { client, answer } = await setUp("stdio", { supportedProtocolVersions: [revision] });
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  const call = client.callTool({ name: "add" });
  await answer({ action: "decline" });
  expect((await call).isError).toBe(true);
});

test.for(["HTTP with a session", "stateless HTTP"])(
  "an upstream on %s that dies gives errors, in mid-call and afterwards",
  async (kind) => {
    const { client, upstream } = await setUp(kind, auto);
    const call = client.callTool({ name: "list" }, { onprogress: upstream.close });
    await expect(call).rejects.toThrow(/hung up/);
    await expect(client.listPrompts()).rejects.toThrow(/ECONNREFUSED/);
  },
);

test("an upstream that refuses the credentials fails the handshake with its status", async () => {
  const { flags } = await upstreams["stateless HTTP"]();
  await expect(clientOn(flags.slice(0, 2), await workspaceOn(server))).rejects.toThrow(/401/);
});

test("the proxy exits when its HTTP session has ended, so that the client starts anew", async () => {
  const { flags, transport } = await upstreams["HTTP with a session"]();
  const client = await clientOn(flags, await workspaceOn(server));
  await client.listPrompts();
  await transport.close();
  await expect(client.listPrompts()).rejects.toThrow(/session/i);
  await expect.poll(() => client.transport).toBeUndefined();
});

test("an upstream on the older HTTP transport, at /sse, is gated until its stream ends", async () => {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createUpstream([]).connect(far);
  const { url, close } = await listen(async (request, response) => {
    if (request.method === "POST") {
      await near.send(await json(request));
      response.writeHead(202).end();
      return;
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write("event: endpoint\ndata: /messages\n\n");
    near.onmessage = (message) => response.write(`data: ${JSON.stringify(message)}\n\n`);
  });
  const workspace = await workspaceOn(server);
  const client = await clientOn(["--upstream", `${url}/sse`], workspace);

  const call = client.callTool({ name: "add" });
  await workspace.answer(approve);
  expect((await call).content).toEqual([{ type: "text", text: "Added." }]);
  await expect(client.callTool({ name: "list" }, { onprogress: close })).rejects.toThrow(/closed/);
});
