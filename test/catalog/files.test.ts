import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { describe, expect, test } from "vitest";
import { loadCatalog } from "../../dist/catalog/load.js";
import { sampleTools, tool } from "../support/catalog.ts";
import { folderWith } from "../support/files.ts";

const load = (files, builtIn) => loadCatalog([folderWith(files)], builtIn);
const names = (catalog) => catalog.tools.map(({ name }) => name);
const one = (name) => ({ tools: [tool(name)] });
const yaml = dump({ tools: sampleTools });
const json = JSON.stringify({ tools: sampleTools }, null, "\t");

describe("a file reads like a clean one", () => {
  test.each([
    ["with a byte order mark", "a.yaml", `\ufeff${yaml}`],
    ["with CRLF", "a.yaml", yaml.replaceAll("\n", "\r\n")],
    ["with an upper-case extension", "A.YML", yaml],
    ["between document markers", "a.yaml", `---\n${yaml}---\n`],
    ["as JSON with tabs, CRLF and a mark", "A.JSON", `\ufeff${json.replaceAll("\n", "\r\n")}`],
    ["naming its schema", "a.json", { $schema: "catalog.schema.json", tools: sampleTools }],
  ])("%s", async (_, name, content) => {
    expect((await load({ [name]: content })).tools).toEqual((await load({ "a.yaml": yaml })).tools);
  });
});

test("a folder is read in order of name, at any depth, less hidden and other files", async () => {
  const catalog = await load({
    "b/c.json": one("second"),
    "a.json": one("first"),
    "d.yaml": dump(one("third")),
    "README.md": "# Tools",
    "..data/a.json": one("first"),
  });
  expect(names(catalog)).toEqual(["first", "second", "third"]);
});

test("a file that is named twice, or reached through a looping link, is read once", async () => {
  const folder = folderWith({ "a.json": one("only") });
  symlinkSync(folder, join(folder, "loop"));
  expect(names(await loadCatalog([folder, join(folder, "a.json")]))).toEqual(["only"]);
});

test("every document of a YAML file counts", async () => {
  const catalog = await load({ "a.yaml": `${dump(one("a"))}---\n${dump(one("b"))}` });
  expect(names(catalog)).toEqual(["a", "b"]);
});

test("anchors and merge keys share fields between tools", async () => {
  const text = `tools:\n- &base ${JSON.stringify(tool("a"))}\n- {<<: *base, name: b}\n`;
  expect(names(await load({ "a.yaml": text }))).toEqual(["a", "b"]);
});

test("every problem of every file is listed with its line, tool and field", async () => {
  const entry = (name) => dump([tool(name)]);
  const folder = folderWith({
    "a.yaml": `tools:\n${entry("a")}  destuctive: true\n---\ntools:\n${entry("b")}  tier:\n`,
    "b.json": { tools: [tool("a", { input_schema: { properties: { n: { type: "int" } } } })] },
    "c.yaml": "tools:\n- name: [\n",
  });
  const { message } = await loadCatalog([folder]).catch((error) => error);
  expect(message.replaceAll(`${folder}/`, "").split("\n  ")).toEqual([
    "The catalogue has 5 problems:",
    expect.stringMatching(/^c\.yaml:3: is not valid YAML/),
    "a.yaml:9: tool a: destuctive is not a known field; did you mean destructive?",
    "a.yaml:19: tool b: tier must be builtin or extended, but is empty",
    expect.stringMatching(/^b\.json:14: tool a: input_schema\.properties\.n\.type must be one of/),
    "b.json:4: tool a: name is already taken, at a.yaml:2",
  ]);
});

const aliasBomb = Array.from({ length: 30 }, (_, n) =>
  n === 0 ? "a0: &a0 [x]" : `a${n}: &a${n} [*a${n - 1}, *a${n - 1}, *a${n - 1}]`,
).join("\n");

test.each([
  ["is empty", "a.yaml", "# nothing yet\n", /a\.yaml:1: is empty/],
  ["is a bare list", "a.json", [tool("a")], /a\.json:1: must hold `tools/],
  ["has a field beside tools", "a.yaml", "tools: []\ntool: []", /a\.yaml:2: tool is not a known/],
  [
    "repeats a YAML key",
    "a.yaml",
    "tools:\n- write: true\n  write: false",
    /a\.yaml:3: .*duplicate/,
  ],
  ["repeats a JSON key", "a.json", '{"tools": [],\n"tools": []}', /a\.json:2: .*duplicate/],
  ["is JSON with a comment", "a.json", '{\n// none\n"tools": []}', /a\.json:\d: is not valid JSON/],
  [
    "has a comma too many",
    "a.json",
    '{\n"tools": [\n{"name": "a"},\n]\n}',
    /a\.json:4: .*token '\]'$/,
  ],
  ["is cut short", "a.json", json.slice(0, 300), /a\.json:\d+: is not valid JSON/],
  ["has an unquoted negation", "a.yaml", "tools:\n- write_when: !has(input.a)", /:2: .*put quotes/],
  ["is an alias bomb", "a.yaml", aliasBomb, /aliases repeat/],
  ["has an alias within itself", "a.yaml", "tools: &all [*all]", /aliases repeat/],
  ["is nested without end", "a.json", "[".repeat(100_000), /a\.json:1: is not valid JSON/],
  ["is not UTF-8", "a.yaml", Buffer.from(`\ufeff${yaml}`, "utf16le"), /save it as UTF-8/],
])("a file that %s is refused", async (_, name, content, message) => {
  await expect(load({ [name]: content, "sound.json": one("a") })).rejects.toThrow(message);
});

test("a file over the size limit is refused", async () => {
  const file = join(folderWith({ "a.yaml": "" }), "a.yaml");
  truncateSync(file, 65 * 2 ** 20);
  await expect(loadCatalog([file])).rejects.toThrow("over the limit of 64 MiB");
});

test("a missing path and a folder with no catalogue are both named", async () => {
  const folder = folderWith({ "notes.txt": "" });
  await expect(loadCatalog([join(folder, "gone"), folder])).rejects.toThrow(
    /gone: no such file or folder\n.*has no \.yaml/,
  );
});

describe("the app builder's tools", () => {
  const builtIn = [tool("ask_user", { write: false, questions: true }), tool("write_file")];

  test("come last, less a questions tool that the catalogue has itself", async () => {
    const own = tool("ask_user", { write: false, questions: true, area: "mine" });
    const catalog = await load({ "a.json": { tools: [own] } }, builtIn);
    expect(catalog.tools).toMatchObject([{ area: "mine" }, { name: "write_file" }]);
  });

  test.each(["ask_user", "write_file"])("clash with another tool named %s", async (name) => {
    await expect(load({ "a.json": one(name) }, builtIn)).rejects.toThrow("is already taken");
  });
});
