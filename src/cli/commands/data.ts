import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "commander";
import { backUp, move, type Place, restore } from "../../backup/operations.js";
import { type Flags, readSettings } from "../../settings.js";

export function define(command: Command): void {
  withPlace(command.command("backup"))
    .description(
      "write all stored data to a file; with the embedded database, stop the server first",
    )
    .argument("<file>", "the file to write, which will hold secrets")
    .option("--force", "replace the file if it exists")
    .action(async (file: string, flags: Flags & { force?: boolean }) => {
      const source = readSettings(flags, process.env);
      if (existsSync(file) && !flags.force)
        throw new Error(`${file} exists. Replace it with --force.`);
      if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}.`);
      const rows = await backUp(source, file).catch(fail("No backup was made"));
      console.log(`Backed up ${count(rows)} from ${nameOf(source)} to ${file}.`);
    });

  withPlace(command.command("restore"))
    .description("load a backup into an empty database of either kind")
    .argument("<file>", "a file that `assent data backup` wrote")
    .option("--keep-approvals", "do not ask again: no server has run on this data since the backup")
    .action(async (file: string, flags: Flags & { keepApprovals?: boolean }) => {
      const target = readSettings(flags, process.env);
      if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
      const rows = await restore(file, target, flags.keepApprovals).catch(
        fail(`${file} was not restored`),
      );
      console.log(`Restored ${count(rows)} from ${file} to ${nameOf(target)}.`);
    });

  withPlace(command.command("move"))
    .description("copy the embedded database into an empty PostgreSQL database")
    .action(async (flags: Flags) => {
      const target = readSettings(flags, process.env);
      if (!target.databaseUrl) throw new Error("Name the database to move to with --database-url.");
      const source = { data: target.data, databaseUrl: undefined };
      const rows = await move(source, target).catch(fail("Nothing was moved"));
      console.log(`Moved ${count(rows)} from ${nameOf(source)} to ${nameOf(target)}.`);
      console.log("From now on, start the server with that URL in ASSENT_DATABASE_URL.");
    });
}

const withPlace = (command: Command) =>
  command
    .option("--data <folder>", "the embedded database's folder (ASSENT_DATA; default .assent)")
    .option("--database-url <url>", "a PostgreSQL database (ASSENT_DATABASE_URL)");

const count = (rows: number) => `${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"}`;

/** Never the URL, which may hold a password. */
const nameOf = ({ data, databaseUrl }: Place) => (databaseUrl ? "PostgreSQL" : data);

const fail =
  (outcome: string) =>
  (error: NodeJS.ErrnoException): never => {
    const cause = (error.message || String(error.code)).replace(/\.$/, "");
    throw new Error(`${outcome}: ${cause}.`, { cause: error });
  };
