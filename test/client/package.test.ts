import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { cleanEnv } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { useServer } from "../support/server.ts";
import { promptFor, useMockModel } from "./mock-model.ts";
import { clientsOf } from "./support.ts";

const server = useServer({ env: { ASSENT_CATALOG: resolve("examples/notes.yaml") } });
const modelUrl = useMockModel();
const tsc = resolve("node_modules/typescript/bin/tsc");

async function run(cwd, [command, ...args], env = {}) {
  const options = { cwd, env: { ...cleanEnv, ...env } };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}${error.stdout}`);
  });
  return stdout.trim();
}

let tarball;
beforeAll(async () => {
  tarball = await run(".", ["node", "scripts/pack-client.js", folderWith()]);
});

/** A project with the tarball installed. `borrowed` links packages of ours in, by their new names. */
async function project(files, borrowed = {}) {
  const folder = folderWith({ "package.json": { type: "module" }, ...files });
  await run(folder, ["npm", "install", "--offline", "--no-audit", "--no-fund", tarball]);
  for (const [name, ours] of Object.entries(borrowed)) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join("node_modules", ours)), link, "junction");
  }
  return folder;
}

const tsconfig = (compilerOptions) => ({
  compilerOptions: { strict: true, target: "es2022", module: "nodenext", ...compilerOptions },
});

test("alone in an empty project, the client type-checks and runs", async () => {
  const { key } = await clientsOf(server);
  const folder = await project({
    "tsconfig.json": tsconfig({ types: [], skipLibCheck: false }),
    "main.ts": `
      import { type Call, createClient } from "assent-client";
      const assent = createClient(${JSON.stringify({ url: server.url, key })});
      const request = { thread_id: "t", tool_call_id: "c", tool: "list_notes" };
      const result = await assent.gate(request, async () => 41);
      const call: Call = result.call;
      if (result.status === "ran") console.log(result.value + 1, call.status);

      export function mistakes() {
        // @ts-expect-error: only a tool that ran has a value
        result.value;
        // @ts-expect-error: no such status
        call.status = "done";
        // @ts-expect-error: no such limit
        assent.grants.create({ key: "add_note", thread: "t" });
      }`,
  });
  const installed = readdirSync(join(folder, "node_modules")).filter((name) => name[0] !== ".");
  expect(installed).toEqual(["assent-client"]);
  await run(folder, ["node", tsc]);
  expect(await run(folder, ["node", "main.js"])).toBe("42 succeeded");
});

test.each(["ai", "ai7"])("gated tools keep their types under %s", async (ai) => {
  const files = {
    "tsconfig.json": tsconfig({ skipLibCheck: true, noEmit: true }),
    "main.ts": `
      import { generateText, type ModelMessage, tool } from "ai";
      import { z } from "zod";
      import { createClient } from "assent-client";
      import { gateTools, resume } from "assent-client/ai-sdk";
      const assent = createClient({ url: "" });
      const thread = { thread_id: "t" };
      const add = tool({ inputSchema: z.object({ n: z.number() }), execute: async ({ n }) => n });
      const ask = tool({ inputSchema: z.object({ n: z.number() }) });
      const { messages } = await resume(assent, [] as ModelMessage[], thread);
      const tools = gateTools(assent, { add, ask }, thread);
      const { staticToolResults } = await generateText({ model: "m", messages, tools });
      for (const result of staticToolResults) {
        if (result.toolName !== "add") continue;
        const { input, output } = result;
        input.n.toFixed();
        // @ts-expect-error: it may be a refusal
        output.toFixed();
        if (typeof output === "number") output.toFixed();
        else if (output.assent === "denied") output.message.trim();
      }`,
  };
  expect(await run(await project(files, { ai, zod: "zod" }), ["node", tsc])).toBe("");
});

test("the example assistant stops at a card, and goes on in a new process", async () => {
  const { key, admin, card } = await clientsOf(server);
  const { dependencies } = JSON.parse(readFileSync("examples/ai-sdk/package.json", "utf8"));
  const folder = await project(
    {},
    Object.fromEntries(Object.keys(dependencies).map((n) => [n, n])),
  );
  for (const file of ["assistant.js", "tools.js"]) {
    cpSync(join("examples/ai-sdk", file), join(folder, file));
  }
  const env = { ASSENT_URL: server.url, ASSENT_KEY: key, MODEL_URL: modelUrl(), MODEL: "mock" };
  const assistant = (...words) => run(folder, ["node", "assistant.js", ...words], env);
  const note = { title: "Shopping", text: "Milk" };

  const paused = await assistant(promptFor(["add_note", note]));
  const { id, url } = await card();
  expect(paused).toBe(`Waiting for you: Add a note ${url}`);
  expect(await assistant()).toBe(paused);
  expect(readdirSync(folder)).not.toContain("notes.json");

  await admin.calls.resolve(id, { action: "approve" });
  expect(await assistant()).toBe("Saved.");
  expect(JSON.parse(await assistant(promptFor(["list_notes"])))).toEqual([note]);
});
