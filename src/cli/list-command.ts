import type { Command } from "commander";
import { visible } from "../text.js";

/** Adds `list`, which is also what runs when no subcommand is named. */
export function listCommand(parent: Command, description: string): Command {
  const hint = `\nThe default takes the options that "assent ${parent.name()} list --help" shows.`;
  parent.addHelpText("after", hint);
  return (
    parent
      .command("list", { isDefault: true })
      .description(`${description} (the default)`)
      // A mistyped subcommand ends up here, where it would be reported as an excess argument.
      .allowExcessArguments()
      .hook("preAction", ({ args: [word] }) => {
        if (word === undefined) return;
        const names = parent.commands.map((command) => command.name()).join(", ");
        parent.error(`error: unknown command '${visible(word)}'. There are: ${names}.`);
      })
  );
}
