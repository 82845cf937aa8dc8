import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/package-path.ts";
import { read } from "../support/api.ts";
import { cleanEnv } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { operatorKey, startServer } from "../support/server.ts";

const run = (cwd, command, ...args) =>
  promisify(execFile)(command, args, { cwd, env: { ...cleanEnv, NODE_ENV: undefined } });

/** Each gives what `npm install` is handed. Both build from the last commit alone. */
const sources = {
  async "npm pack's tarball"() {
    const clone = folderWith();
    await run(clone, "git", "clone", packagePath(""), ".");
    symlinkSync(packagePath("node_modules"), join(clone, "node_modules"));
    const { stdout } = await run(clone, "npm", "pack", "--silent");
    return join(clone, stdout.trim().split("\n").at(-1));
  },
  "a git URL": () => `git+${pathToFileURL(packagePath(".git")).href}`,
};

test.each(Object.keys(sources))(
  "installed from %s in an empty project, it serves the tools, the pages and MCP",
  async (source) => {
    const project = folderWith({ "package.json": { name: "host", private: true } });
    await run(project, "npm", "install", "--prefer-offline", await sources[source]());
    const server = await startServer({
      tools: null,
      bin: join(project, "node_modules/.bin/assent"),
    });
    onTestFinished(() => server.close());
    const operator = server.as(operatorKey);

    expect((await read(operator, "tools/")).tools.length).toBeGreaterThanOrEqual(40);

    const page = await operator.get("/settings").expect(200);
    await operator.get(/<script[^>]* src="(.+?)"/.exec(page.text)[1]).expect(200);
    await operator.get("/docs").expect(200);

    const mcp = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { "X-API-Key": operatorKey } };
    await mcp.connect(
      new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit }),
    );
    expect((await mcp.listTools()).tools).toHaveLength(10);
    await mcp.close();
  },
  900_000,
);
