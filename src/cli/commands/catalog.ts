import type { Command } from "commander";
import { repeated } from "../arguments.js";
import type { ImportFlags } from "../catalog/import.js";

export function define(command: Command): void {
  command
    .command("check")
    .description("list every problem of a catalogue, or its tools by area and class")
    .argument("<path...>", "YAML or JSON files, and folders of them")
    .option("--json", "print the tools with every default filled in")
    .action(async (paths: string[], { json = false }: { json?: boolean }) => {
      const { check } = await import("../catalog/check.js");
      await check(paths, json);
    });

  command
    .command("import")
    .description("draft a catalogue from an MCP server or an OpenAPI document")
    .usage("[options] (FILE | URL | -- COMMAND...)")
    .argument(
      "<source...>",
      "a saved tool list or OpenAPI document, an MCP server's URL, or its command",
    )
    .option("--prefix <prefix>", "name the tools PREFIX__NAME, and make this their area")
    .option(
      "--as-write <glob>",
      "start these tools as writes, whatever their hints (repeats)",
      repeated,
    )
    .option("--header <header>", '"Name: value", sent to an MCP server\'s URL (repeats)', repeated)
    .option("--timeout <seconds>", "how long a server may take over each answer", "60")
    .option("--out <file>", "write to this file, and not to standard output")
    .option("--force", "replace the file if it exists")
    .action(async (source: string[], flags: ImportFlags) => {
      const { importCatalog } = await import("../catalog/import.js");
      // Commander drops the "--" that tells a command from a file.
      await importCatalog(source, process.argv.at(-source.length - 1) === "--", flags);
    });

  command
    .command("diff")
    .description("say what a new catalogue changes, and exit 1 if anything is looser")
    .argument("<old>", "a catalogue file or folder")
    .argument("<new>", "the one to replace it")
    .option("--json", "print the changes as JSON")
    .action(async (before: string, after: string, { json = false }: { json?: boolean }) => {
      const { diff } = await import("../catalog/diff.js");
      await diff(before, after, json);
    });
}
