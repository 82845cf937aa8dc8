import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { tool } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { operatorKey, useServer } from "../support/server.ts";
import { connect, useBuilder } from "./builder.ts";

describe("with no model", () => {
  const spy = folderWith({
    "register.mjs":
      'import { register } from "node:module"; register("./hooks.mjs", import.meta.url);',
    "hooks.mjs": `import { appendFileSync } from "node:fs";
      export function resolve(specifier, context, next) {
        appendFileSync(new URL("imports", import.meta.url), specifier + "\\n");
        return next(specifier, context);
      }`,
  });
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(join(spy, "register.mjs")).href}` };
  const server = useServer({ env });

  test("the server loads none of the builder's libraries, and has none of its tools", async () => {
    const { tools } = (await server.as(operatorKey).get("/assistant/tools/")).body;
    expect(tools.filter(({ area }) => area === "builder")).toEqual([]);
    const imports = readFileSync(join(spy, "imports"), "utf8");
    expect(imports).toMatch(/^fastify$/m);
    expect(imports).not.toMatch(/^(ai|@ai-sdk.*|just-bash|esbuild|@modelcontextprotocol.*)$/m);
  });

  test("MCP lists its tools, and a prompt is refused with the variable to set", async () => {
    const { client, failure, tool: use } = await connect(server.url, operatorKey);
    expect((await client.listTools()).tools).toHaveLength(10);
    const prompt = "A clock";
    expect(await failure("create_thread", { prompt })).toContain("Set ASSENT_MODEL");
    expect(await failure("send_message", { threadId: randomUUID(), prompt })).toContain(
      "Set ASSENT_MODEL",
    );
    expect(await use("list_threads")).toEqual({ threads: [] });
  });
});

describe("with no public URL", () => {
  const { account } = useBuilder({ env: { ASSENT_HOST: "0.0.0.0" } });

  test("a thread has no link", async () => {
    const { url, thread } = await (await account()).run();
    expect([url, thread.url, thread.status]).toEqual([undefined, undefined, "idle"]);
  });
});

test("a catalogue that has one of the agent's names stops the start", async () => {
  const { status, stderr } = await assent(["serve", "--port", "0"], {
    env: {
      ASSENT_DATA: folderWith(),
      ASSENT_CATALOG: folderWith({ "tools.json": { tools: [tool("project_run")] } }),
      ASSENT_MODEL: "openai/any",
      ASSENT_MODEL_KEY: "unused",
    },
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("project_run")]);
});
