import { join } from "node:path";
import { expect, test } from "vitest";
import { takes } from "../support/catalog.ts";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { useServer } from "../support/server.ts";

const tools = [
  { name: "get_label", annotations: { readOnlyHint: true } },
  { name: "label_write", inputSchema: takes({ method: { enum: ["create", "delete"] } }) },
  { name: "delete_repository" },
];

const server = useServer(async () => {
  const cwd = folderWith({ "list.json": { tools } });
  const flags = ["--prefix", "git", "--as-write", "*", "--out", "git.yaml"];
  await assent(["catalog", "import", ...flags, "list.json"], { cwd });
  return { env: { ASSENT_CATALOG: join(cwd, "git.yaml") } };
});

test("a grant on an imported family allows its writes, and nothing that removes", async () => {
  const { admin } = server.workspace();
  await admin.post("/assistant/grants/").send({ key: "family:git" }).expect(201);
  const checks = [
    { tool: "git__get_label" },
    { tool: "git__label_write", input: { method: "create" } },
    { tool: "git__label_write", input: { method: "delete" } },
    { tool: "git__label_write", input: { method: "DELETE" } },
    { tool: "git__delete_repository" },
  ];
  const { body } = await admin.post("/assistant/check/batch").send({ checks }).expect(200);
  expect(body.results.map(({ decision, reason }) => `${decision} ${reason}`)).toEqual([
    "allow read",
    "allow family_grant",
    "ask destructive",
    "deny invalid_input",
    "ask destructive",
  ]);
});
