import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { load } from "js-yaml";
import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../dist/package-path.js";
import { takes } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { UNDER_A_MINUTE } from "../support/time.ts";
import { jsonBody } from "./sources.ts";

const tools = [
  { name: "list_notes", annotations: { readOnlyHint: true } },
  { name: "add_note", description: "Adds a note.\n\n  Indented: # yes\n" },
  { name: "remove_note", annotations: { destructiveHint: false } },
];
const api = (schema, more) => ({
  openapi: "3.1.0",
  paths: { "/a": { post: jsonBody(schema) } },
  ...more,
});

async function importing(files, ...args) {
  const cwd = folderWith(files);
  return { cwd, ...(await assent(["catalog", "import", ...args], { cwd })) };
}
const namesIn = (yaml) => load(yaml).tools.map(({ name }) => name);

test.each([
  ["a bare list", tools],
  ["a result", { tools }],
  ["a response", { jsonrpc: "2.0", id: 1, result: { tools } }],
])("%s becomes a catalogue that passes the check", async (_, list) => {
  const { cwd, status } = await importing(
    { "a.json": list },
    "a.json",
    "--prefix",
    "p",
    "--out",
    "c.yaml",
  );
  expect(status).toBe(0);
  const { stdout } = await assent(["catalog", "check", "--json", "c.yaml"], { cwd });
  expect(JSON.parse(stdout).tools).toMatchObject([
    { name: "p__list_notes", area: "p", write: false },
    { name: "p__add_note", destructive: true, description: tools[1].description.trim() },
    { name: "p__remove_note", destructive: true },
  ]);
});

test("comments say why, and the summary counts, names and suggests", async () => {
  const { stdout, stderr } = await importing({ "a.json": tools }, "a.json");
  expect(stdout).toContain(
    '# destructive: destructiveHint is false, but its name says "remove".\n  - name: remove_note',
  );
  expect(stderr).toContain("3 tools (1 read; 2 destructive)");
  expect(stderr).toMatch(/Tightened:\n {2}remove_note .*\n\n.*--as-write GLOB:\n {2}add_note\n\n/);
});

test("what is left out is reported, and its text stays in the comment", async () => {
  const document = api({}, { webhooks: { "ping\ntools: []\u001b": {} } });
  const { stdout, stderr } = await importing({ "a.json": document }, "a.json");
  expect(namesIn(stdout)).toEqual(["post_a"]);
  expect(stderr).toContain(String.raw`the webhook ping\u000atools: []\u001b`);
});

test("a tool that had to be renamed is reported", async () => {
  const { stderr } = await importing({ "a.json": [{ name: "a.b" }, { name: "a_b" }] }, "a.json");
  expect(stderr).toMatch(/a_b_[0-9a-f]{8}: it is renamed, because "a\.b" would share/);
});

test("a file is replaced only with --force", async () => {
  const files = { "a.json": tools, "c.yaml": "mine" };
  const written = ({ cwd }) => readFileSync(join(cwd, "c.yaml"), "utf8");
  const refused = await importing(files, "a.json", "--out", "c.yaml");
  expect([refused.status, written(refused)]).toEqual([1, "mine"]);
  expect(
    namesIn(written(await importing(files, "a.json", "--out", "c.yaml", "--force"))),
  ).toHaveLength(3);
});

test("references to files beside the document are followed", async () => {
  const files = {
    "my api/a.json": api({ $ref: "parts/pet.yaml#/Pet" }),
    "my api/parts/pet.yaml": "Pet: {properties: {tag: {$ref: '../tag.json'}}}",
    "my api/tag.json": { type: "string" },
  };
  const { stdout } = await importing(files, "my api/a.json");
  expect(load(stdout).tools[0].input_schema).toEqual(takes({ tag: { type: "string" } }));
});

async function serve(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

test("references to other hosts are not fetched, also from a second file", async () => {
  let requests = 0;
  const remote = {
    $ref: `${await serve((_, response) => response.end(`${++requests}`))}/pet.json`,
  };
  for (const schema of [remote, { $ref: "b.json" }]) {
    const { stderr } = await importing(
      { "a.json": api(schema), "b.json": takes({ remote }) },
      "a.json",
    );
    expect(stderr).toContain("references to other hosts are not fetched");
  }
  expect(requests).toBe(0);
});

test.each([
  ["neither format", { name: "x" }, /neither an MCP tool list .* nor an OpenAPI document/],
  ["cut short", JSON.stringify({ tools }).slice(0, 60), /a\.json:1: is not valid JSON/],
  ["without tools", { tools: [] }, /There is no tool/],
  ["an error response", { jsonrpc: "2.0", error: { message: "No" } }, /error response.*"No"/],
  ["a list with a nameless tool", [{}], /tool 1 of the list has no name/],
  ["of another version", { swagger: "1.2" }, /only OpenAPI 3 and Swagger 2/],
  ["referring to nothing", api({ $ref: "#/gone" }), /POST \/a: .*"#\/gone" points to nothing/],
  ["referring out of its folder", api({ $ref: "../private.json" }), /own folder/],
])("a source that is %s gets one clear line, and no output", async (_, content, message) => {
  const files = { "in/a.json": content, "private.json": {} };
  const { cwd, status, stdout, stderr } = await importing(files, "in/a.json", "--out", "c.yaml");
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringMatching(message)]);
  expect(readdirSync(cwd).sort()).toEqual(["in", "private.json"]);
});

describe("a live server", () => {
  /** An MCP server that wants a key, and lists one tool a page. */
  const servePages = (nextCursor) =>
    serve(async (request, response) => {
      if (request.headers["x-key"] !== "key:s3cret") return response.writeHead(401).end();
      if (request.method !== "POST") return response.writeHead(405).end();
      const { id, method, params } = await json(request);
      if (id === undefined) return response.writeHead(202).end();
      const page = Number(params?.cursor ?? 0);
      const result = {
        initialize: {
          ...params,
          capabilities: { tools: {} },
          serverInfo: { name: "notes", version: "1" },
        },
        "tools/list": { tools: [tools[page]], nextCursor: nextCursor(page) },
      }[method];
      const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
    });
  const key = ["--header", "X-Key: key:s3cret"];

  test("over HTTP gets the headers and gives every page, and no secret is written", async () => {
    const url = await servePages((page) => (page < 2 ? `${page + 1}` : undefined));
    const { stdout, stderr } = await importing({}, `${url}/s3cret/mcp?key=s3cret`, ...key);
    expect(namesIn(stdout)).toEqual(tools.map(({ name }) => name));
    expect(stdout).toContain(`the MCP server notes 1 (${url})`);
    expect(stdout + stderr).not.toContain("s3cret");
  });

  test("that refuses, or whose list does not end, gives an error", async () => {
    const url = await servePages(() => "1");
    expect((await importing({}, url)).stderr).toMatch(/Cannot list the tools .*401/);
    expect((await importing({}, url, ...key)).stderr).toContain("does not end");
  });

  test("on stdio is listed, and its arguments are not written", async () => {
    const server = packagePath(
      "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js",
    );
    const folder = join(folderWith({ "s3cret/a.txt": "" }), "s3cret");
    const { stdout } = await importing(
      {},
      "--prefix",
      "fs",
      "--",
      process.execPath,
      server,
      folder,
    );
    expect(namesIn(stdout)).toContain("fs__read_text_file");
    expect(stdout).not.toContain("s3cret");
  });

  test.each([
    ["does not exist", ["no-such-program"]],
    ["exits", [process.execPath, "-e", "process.exit(3)"]],
    ["never answers", [process.execPath, "-e", "process.stdin.resume()"]],
  ])("that %s gives an error, not a hang", { timeout: UNDER_A_MINUTE }, async (_, command) => {
    const { status, stderr } = await importing({}, "--timeout", "0.5", "--", ...command);
    expect(status).toBe(1);
    expect(stderr).toContain("Cannot list the tools");
  });
});
