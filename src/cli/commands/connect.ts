import type { Command } from "commander";
import type { Assent, NewKey } from "../../client/index.js";
import { timeoutFor } from "../../hook/timing.js";
import { packagePath } from "../../package-path.js";
import { visible } from "../../text.js";
import { connect, withConnection } from "../connection.js";
import { shellWord } from "../shell.js";
import { unknownOption, waitOption } from "../runtime.js";
import { printJson } from "../terminal.js";
import { upstreamOf, type UpstreamOptions, withUpstream } from "../upstream.js";

interface McpOptions extends UpstreamOptions {
  wait?: number;
}

interface HookOptions {
  wait: number;
  unknown?: string;
}

/** Both absolute, since a desktop client starts its servers with a PATH of its own. */
const node = process.execPath;
const main = packagePath("dist/cli/main.js");

const PLACEHOLDER = "YOUR_SERVER_COMMAND";

export function define(command: Command): void {
  withConnection(command).option("--user <id>", "the person whom the calls are made for");
  withUpstream(command.command("mcp"))
    .description("for an MCP client: an entry that starts `assent proxy`")
    .addOption(waitOption())
    .action(mcp);
  command
    .command("claude-code")
    .description("for Claude Code: settings that run `assent hook` before every tool")
    .addOption(waitOption().default(585))
    .addOption(unknownOption())
    .action(claudeCode);
}

async function mcp(words: string[], options: McpOptions, command: Command) {
  const { prefix, wait, upstream, header } = options;
  const server = words.length > 0 || upstream ? words : [PLACEHOLDER];
  upstreamOf(server, options);

  const { assent } = connect(command);
  const key = await makeKey(assent, command, prefix ? `MCP proxy for ${prefix}` : "MCP proxy");
  const args = [main, "proxy", ...flags({ prefix, wait, upstream, header })];
  if (!upstream) args.push("--", ...server);
  const env = { ASSENT_URL: assent.url, ASSENT_KEY: key.secret };
  printJson({ mcpServers: { [prefix ?? "gated"]: { command: node, args, env } } });

  note(key, "Put this in your MCP client's configuration, in place of the server's own entry.");
  if (server !== words) console.error(`Replace ${PLACEHOLDER} with the server's command.`);
  if (prefix) await warnIfUnused(assent, prefix);
}

/** The client would only show a server with no tools. */
async function warnIfUnused(assent: Assent, prefix: string): Promise<void> {
  const { tools } = await assent.tools.list();
  if (tools.some(({ name }) => name.startsWith(`${prefix}__`))) return;
  const warning = `No tool that Assent serves has the prefix ${prefix}, so the client would get none.`;
  console.error(visible(`${warning} Check --prefix, and the server's --catalog.`));
}

async function claudeCode({ wait, unknown }: HookOptions, command: Command) {
  const { assent } = connect(command);
  const key = await makeKey(assent, command, "Claude Code");
  const words = [node, main, "hook", "claude-code", ...flags({ url: assent.url, wait, unknown })];
  const hook = {
    type: "command",
    // In the settings' `env`, the key would reach every command that Claude Code runs.
    // Status 2 blocks the tool if the hook cannot start, also in versions without `onFailure`.
    command: `ASSENT_KEY=${shellWord(key.secret)} ${words.map(shellWord).join(" ")} || exit 2`,
    timeout: timeoutFor(wait),
    onFailure: "block",
  };
  printJson({
    hooks: { PreToolUse: [{ matcher: "*", hooks: [hook] }] },
    // Reads never ask, and with this file a model could answer its own cards.
    permissions: { deny: ["Read(//**/operator.key)"] },
  });
  note(key, "Merge this into .claude/settings.local.json, or ~/.claude/settings.json.");
}

function makeKey(assent: Assent, command: Command, name: string): Promise<NewKey> {
  const { user } = command.optsWithGlobals<{ user?: string }>();
  return assent.keys.create({ name, role: "runtime", user });
}

function note({ id }: NewKey, whereItGoes: string): void {
  console.error(visible(`Made the runtime key ${id}. Keep its secret out of version control.`));
  console.error(whereItGoes);
}

function flags(given: Record<string, string | number | string[] | undefined>): string[] {
  return Object.entries(given).flatMap(([name, values = []]) =>
    [values].flat().flatMap((value) => [`--${name}`, String(value)]),
  );
}
