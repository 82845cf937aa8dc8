import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { type Assent, createClient } from "../client/index.js";

interface ConnectionOptions {
  url: string;
  workspace?: string;
  data: string;
  json?: boolean;
}

export interface Connection {
  assent: Assent;
  /** `--json` was given. */
  json: boolean;
}

/** `--url`, for a command that takes none of the other options. */
export function urlOption(): Option {
  return new Option("--url <url>", "where Assent is served")
    .env("ASSENT_URL")
    .default(`http://127.0.0.1:${process.env.ASSENT_PORT || 8080}`);
}

/** Adds the options of a command that calls the API. They may follow any of its subcommands. */
export function withConnection(command: Command): Command {
  return command
    .enablePositionalOptions(false)
    .configureHelp({ showGlobalOptions: true })
    .addOption(urlOption())
    .addOption(
      new Option("--workspace <id>", "the workspace that an instance key acts in").env(
        "ASSENT_WORKSPACE",
      ),
    )
    .addOption(
      new Option("--data <folder>", "where operator.key is, if ASSENT_KEY is not set")
        .env("ASSENT_DATA")
        .default(".assent"),
    )
    .option("--json", "print JSON");
}

/** For an action of a command that has those options, or of one of its subcommands. */
export function connect(command: Command): Connection {
  const { url, workspace, data, json = false } = command.optsWithGlobals<ConnectionOptions>();
  // Most likely a script failed to fill it in, and did not mean to act as the operator.
  if (process.env.ASSENT_KEY === "") throw new Error("ASSENT_KEY is empty. Set it, or unset it.");
  const key = () => process.env.ASSENT_KEY ?? operatorKeyFor(new URL(url), data);
  return { assent: createClient({ url, workspace, key }), json };
}

export function operatorKeyFor({ hostname, origin }: URL, data: string): string {
  // It opens every workspace of the local server, so a mistyped or planted URL must not get it.
  if (!/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) {
    throw new Error(`Set ASSENT_KEY to a key for ${origin}. The operator key stays on loopback.`);
  }
  if (process.env.ASSENT_OPERATOR_KEY) return process.env.ASSENT_OPERATOR_KEY;
  const file = join(data, "operator.key");
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      `No key: ${file} ${code === "ENOENT" ? "does not exist" : `cannot be read (${code})`}. ` +
        "Set ASSENT_KEY, or name the server's data folder with --data.",
    );
  }
}
