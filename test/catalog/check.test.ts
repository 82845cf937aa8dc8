import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { fileFormat } from "../../dist/catalog/format.js";
import { packagePath } from "../../dist/package-path.js";
import { sampleTools, takes, tool } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

const check = (tools, ...flags) =>
  assent(["catalog", "check", ...flags, "a.json"], { cwd: folderWith({ "a.json": { tools } }) });

test("a sound catalogue is printed by area and class", async () => {
  const { status, stdout } = await check(sampleTools);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^signals\n {2}conditional write +search\n {2}write +track$/m);
  expect(stdout).toContain("No problems in 12 tools");
});

test("a broken catalogue exits 1 with its problems and no stack trace", async () => {
  const { status, stdout, stderr } = await check([tool("a", { destuctive: true })]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(
    /^assent: The catalogue has a problem:\n {2}a\.json:11: tool a: destuctive .*\n$/,
  );
});

test("an argument that an open schema does not list gets a warning", async () => {
  const entry = tool("a", {
    input_schema: takes({ mode: {} }),
    destructive_when: "has(input.mod)",
  });
  expect(await check([entry])).toMatchObject({
    status: 0,
    stderr: 'warning: tool a: destructive_when names "mod", which input_schema does not list\n',
  });
});

test("what --json prints has the defaults, and is itself a catalogue", async () => {
  const { stdout } = await check(sampleTools, "--json");
  const { tools } = JSON.parse(stdout);
  expect(tools[0]).toMatchObject({ name: "list", grantable: false, tier: "builtin", parent: null });
  expect((await check(tools, "--json")).stdout).toBe(stdout);
});

test("the starter catalogue has 40 tools with schemas, of every class and both tiers", async () => {
  const run = (...flags) => assent(["catalog", "check", packagePath("starter-catalog"), ...flags]);
  const { stdout, stderr } = await run();
  expect(stderr).toBe("");
  expect(stdout).toMatch(
    /read; .*conditional write; .*sometimes .*never granted; .*destructive; 1 questions/,
  );

  const { tools } = JSON.parse((await run("--json")).stdout);
  expect(tools.length).toBeGreaterThanOrEqual(40);
  expect(tools.filter(({ input_schema }) => !input_schema.properties)).toEqual([]);
  expect(new Set(tools.map(({ tier }) => tier)).size).toBe(2);
});

test("catalog.schema.json is up to date (node scripts/write-catalog-schema.js)", () => {
  const shipped = JSON.parse(readFileSync(packagePath("catalog.schema.json"), "utf8"));
  expect(shipped).toEqual(fileFormat);

  const validate = new Ajv({ strict: false }).compile(shipped);
  expect(validate({ tools: sampleTools })).toBe(true);
  expect(validate({ tools: [tool("a", { conditional_write: true })] })).toBe(false);
});
