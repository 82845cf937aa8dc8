// Runs the docs' own examples, as they are written, against a server with default settings.
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package-path.ts";
import { assentBin, cleanEnv } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { useServer } from "../support/server.ts";

const server = useServer({ tools: null, env: { ASSENT_OPERATOR_KEY: undefined } });

const blocks = (page, language) =>
  [...readFileSync(packagePath(page), "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter(([, name]) => name === language)
    .map(([, , code]) => code.replaceAll("http://127.0.0.1:8080", server.url));

async function bash(script, files = {}) {
  const cwd = folderWith(files);
  symlinkSync(server.data, join(cwd, ".assent"));
  const env = { ...cleanEnv, ASSENT_URL: server.url };
  const prelude = `set -e; assent() { node "${assentBin}" "$@"; }`;
  return (await promisify(execFile)("bash", ["-c", `${prelude}\n${script}`], { cwd, env })).stdout;
}

test("the README's first screen gets the decisions that it promises", async () => {
  const [, script] = blocks("README.md", "sh");
  const decisions = (await bash(script)).match(/(?<=^{"decision":")\w+/gm);
  expect(decisions).toEqual(["ask", "allow", "ask"]);
});

test("the API page takes a call from start to end", async () => {
  const output = await bash(blocks("docs/api.md", "sh")[0]);
  expect(output).toContain('"decision":"allow","reason":"approved"');
  expect(output).toContain('"status":"succeeded"');
});

test("the walk-through gates a tenant's assistant", async () => {
  const client = pathToFileURL(packagePath("dist/client/index.js")).href;
  const product = blocks("docs/your-product.md", "js").join("\n").replace("assent-client", client);
  const story = `
    import * as product from "./product.mjs";
    const [ann, bob, boss] = ["ann", "bob", "boss"].map((id) => ({ id, tenantId: "acme", isAdmin: id === "boss" }));
    const told = [];
    async function show(card) {
      told.push(await product.answerCard(bob, card.id, { action: "approve" }).catch((error) => error.code));
      told.push((await product.answerCard(ann, card.id, { action: "approve" })).resolved_by);
    }
    const chat = { id: "chat", tenantId: "acme", userId: "ann", show };
    const call = (id) => product.callTool(chat, { id, name: "add_column", input: {} }, () => "ran");
    told.push(await call("1"));
    await product.setSwitch(boss, "add_column", true);
    told.push(await call("2"));
    told.push((await product.switches(boss)).filter((tool) => tool.granted).map((tool) => tool.name));
    told.push(new URL(await product.settingsLink(ann)).pathname);
    console.log(JSON.stringify(told));`;
  const script = `${blocks("docs/your-product.md", "sh").join("\n")}\nnode story.mjs`;
  const output = await bash(script, { "product.mjs": product, "story.mjs": story });
  expect(JSON.parse(output)).toEqual([
    "not_found",
    "ann",
    "ran",
    "ran",
    ["add_column"],
    "/sign-in",
  ]);
});
