import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { assent } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { operatorKey, unique, useServer } from "../support/server.ts";
import { connectClient } from "./mcp-client.ts";
import { approve, workspaceOn } from "./support.ts";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const filesystemServer = [
  process.execPath,
  createRequire(import.meta.url).resolve("@modelcontextprotocol/server-filesystem/dist/index.js"),
];

const server = useServer(async () => {
  const catalog = folderWith();
  const flags = ["--prefix", "fs", "--as-write", "write_file", "--out", join(catalog, "fs.yaml")];
  await assent(["catalog", "import", ...flags, "--", ...filesystemServer, catalog]);
  cpSync(inProject("examples/claude-code"), catalog, { recursive: true });
  return { env: { ASSENT_CATALOG: catalog } };
});

const operator = ({ id }) => ({
  ASSENT_URL: server.url,
  ASSENT_KEY: operatorKey,
  ASSENT_WORKSPACE: id,
});

async function connect(workspace, ...args) {
  const { status, stdout } = await assent(["connect", ...args], { env: operator(workspace) });
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

describe("connect mcp", () => {
  test("its entry, as printed, gates the filesystem server", async () => {
    const workspace = await workspaceOn(server);
    const folder = folderWith({ "a.txt": "first" });
    const flags = ["--user", "ada", "--prefix", "fs", "--", ...filesystemServer, folder];
    const { fs } = (await connect(workspace, "mcp", ...flags)).mcpServers;
    const client = await connectClient({ ...fs, env: { ...fs.env, PATH: "" } });
    const call = (name, file, more) =>
      client.callTool({ name, arguments: { path: join(folder, file), ...more } });

    expect((await client.listTools()).tools.map(({ name }) => name)).toContain("write_file");
    expect((await call("read_text_file", "a.txt")).content[0].text).toBe("first");

    const declined = call("write_file", "b.txt", { content: "second" });
    await workspace.answer({ action: "decline" });
    expect((await declined).isError).toBe(true);
    expect(readdirSync(folder)).toEqual(["a.txt"]);

    const approved = call("write_file", "b.txt", { content: "second" });
    await workspace.answer({ ...approve, remember: "thread" });
    await approved;
    await call("write_file", "b.txt", { content: "third" });
    expect(readFileSync(join(folder, "b.txt"), "utf8")).toBe("third");
    expect((await workspace.calls()).at(-1)).toMatchObject({ tool: "fs__write_file", user: "ada" });
  });

  test("its key is a runtime's", async () => {
    const workspace = await workspaceOn(server);
    const { gated } = (await connect(workspace, "mcp")).mcpServers;
    const { body } = await server.as(gated.env.ASSENT_KEY).get("/assistant/me");
    expect(body).toMatchObject({ role: "runtime", workspace: workspace.id });
  });

  test("bad flags make no key", async () => {
    const workspace = server.workspace();
    const args = ["connect", "mcp", "--upstream", "nowhere"];
    expect((await assent(args, { env: operator(workspace) })).status).toBe(1);
    expect((await workspace.admin.get("/assistant/keys/")).body.keys).toEqual([]);
  });
});

describe("connect claude-code", () => {
  const run = promisify(execFile);

  /** As Claude Code runs a hook: in a shell, here with no PATH and in another folder. */
  function runHook(command, tool_name, tool_input) {
    const running = run("/bin/sh", ["-c", command], { env: { PATH: "" }, cwd: folderWith() });
    const payload = { session_id: "s", tool_use_id: unique("toolu"), tool_name, tool_input };
    running.child.stdin.on("error", () => {}).end(JSON.stringify(payload));
    return running;
  }

  test("its command works as printed, from a folder whose name needs quoting", async () => {
    const workspace = await workspaceOn(server);
    const install = join(folderWith(), "Ada's $HOME tools");
    for (const path of ["dist", "package.json"]) {
      cpSync(inProject(path), join(install, path), { recursive: true });
    }
    symlinkSync(inProject("node_modules"), join(install, "node_modules"));
    const args = [join(install, "dist/cli/main.js"), "connect", "claude-code"];
    const { stdout } = await run(process.execPath, args, { env: operator(workspace) });
    const [{ matcher, hooks }] = JSON.parse(stdout).hooks.PreToolUse;
    expect({ matcher, hooks }).toMatchObject({ matcher: "*", hooks: [{ onFailure: "block" }] });

    const running = runHook(hooks[0].command, "Bash", { command: "npm test" });
    await workspace.answer(approve);
    expect(JSON.parse((await running).stdout).hookSpecificOutput.permissionDecision).toBe("allow");

    const moved = hooks[0].command.replace("main.js", "moved.js");
    await expect(runHook(moved, "Read", {})).rejects.toMatchObject({ code: 2 });
  });

  test.for([
    { flags: [], passed: "--wait 585", timeout: 600 },
    {
      flags: ["--wait", "30", "--unknown", "pass"],
      passed: "--wait 30 --unknown pass",
      timeout: 45,
    },
  ])("its timeout outlasts the hook's wait: $passed", async ({ flags, passed, timeout }) => {
    const { PreToolUse } = (await connect(server.workspace(), "claude-code", ...flags)).hooks;
    expect(PreToolUse[0].hooks).toMatchObject([
      { command: expect.stringContaining(passed), timeout },
    ]);
  });
});

describe("the catalogue of Claude Code's tools, with files and shell granted", () => {
  const write = (file_path) => ["Write", { file_path, content: "" }];
  const bash = (command, more) => ["Bash", { command, ...more }];

  test.for([
    ["read", "Read", { file_path: "/app/a.ts", offset: 10 }],
    ["read", "Grep", { pattern: "TODO" }],
    ["read", "AskUserQuestion", { questions: [{ question: "Which?", header: "Pick" }] }],
    ["read", "Agent", { description: "Look", prompt: "Look around." }],
    ["not_grantable", "Agent", { description: "Go", prompt: "Go.", isolation: "remote" }],
    ["family_grant", ...write("/app/src/claude.ts")],
    ["family_grant", ...write("/app/.gitignore")],
    ["family_grant", ...write("/app/.claude/worktrees/fix/src/a.ts")],
    ["destructive", ...write("/app/.claude/worktrees/fix/.claude/settings.json")],
    ["destructive", ...write("/app/.claude/worktrees/../settings.json")],
    ["destructive", ...write("/app/.claude/settings.local.json")],
    ["destructive", ...write(String.raw`C:\app\.CLAUDE\settings.json`)],
    ["destructive", "Edit", { file_path: "/app/.git/hooks/pre-commit", old_string: "a" }],
    ["destructive", "NotebookEdit", { notebook_path: "/app/a.ipynb", edit_mode: "delete" }],
    ["family_grant", ...bash("npm run format && git status")],
    ["destructive", ...bash("npm test; /bin/rm -r build")],
    ["destructive", ...bash("git push --force")],
    ["destructive", ...bash("ls", { dangerouslyDisableSandbox: true })],
    ["destructive", "ExitWorktree", { action: "remove" }],
  ])("%s: %s %j", async ([reason, tool, input]) => {
    const { admin, grant } = await workspaceOn(server);
    await Promise.all([grant("family:files"), grant("family:shell")]);
    expect((await admin.post("/assistant/check").send({ tool, input })).body.reason).toBe(reason);
  });
});
