#!/usr/bin/env node
import { Command } from "commander";
import { manifest } from "../manifest.js";
import { visibleLines } from "../text.js";

/** Each has a module in `commands/` that exports `define`, and only the one named is loaded. */
const commands = {
  serve: "start the service",
  open: "print a link that signs you in to the pages",
  tools: "list the tools, and what each may do without asking",
  check: "ask what the rules say about a call",
  grants: "list, make and revoke grants",
  restrictions: "list, set and lift restrictions",
  keys: "list, make and revoke API keys",
  calls: "list, show and resolve calls",
  approvals: "answer cards in this terminal as they come",
  catalog: "check, import and compare catalogue files",
  connect: "make a runtime key and print a client's configuration",
  proxy: "gate an MCP server",
  hook: "gate Claude Code's tool calls",
  data: "back up, restore and move the stored data",
};

const program = new Command("assent")
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions()
  .showHelpAfterError("Add --help to see the usage.");

const named = process.argv[process.argv[2] === "help" ? 3 : 2];

// A reader such as `head` may close the pipe before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  for (const [name, summary] of Object.entries(commands)) {
    const command = program.command(name).description(summary);
    if (name !== named) continue;
    const { define } = (await import(`./commands/${name}.js`)) as {
      define: (command: Command) => void;
    };
    define(command);
  }
  await program.parseAsync();
} catch (error) {
  // The message may quote a server or a file.
  const { withAdvice } = await import("./advice.js");
  const lines = visibleLines(withAdvice(error));
  // Exits once it is written, since a pipe takes a long message in pieces.
  process.stderr.write(`assent: ${lines.join("\n")}\n`, () => process.exit(1));
}
