import { type Command, InvalidArgumentError, Option } from "commander";
import { type Assent, createClient } from "../client/index.js";
import { urlOption } from "./connection.js";
import { lightFetch } from "./light-fetch.js";

export interface RuntimeOptions {
  url: string;
  workspace?: string;
  wait: number;
}

const LONGEST_SECONDS = 86_400;
const REQUEST_SECONDS = 5;

export function seconds(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) <= LONGEST_SECONDS) return Number(text);
  throw new InvalidArgumentError(`It must be a number of seconds, from 0 to ${LONGEST_SECONDS}.`);
}

export function waitOption(): Option {
  return new Option("--wait <seconds>", "how long a call waits for a person").argParser(seconds);
}

export function unknownOption(): Option {
  const description = "for a tool that is not in the catalogue";
  return new Option("--unknown <action>", description).choices(["deny", "pass"]);
}

/** Adds the options of a command that gates an assistant's calls. */
export function withRuntime(command: Command): Command {
  return (
    command
      .addOption(urlOption())
      .addOption(
        new Option("--workspace <id>", "the workspace that an instance key acts in").env(
          "ASSENT_WORKSPACE",
        ),
      )
      // Within the minute after which many clients give up.
      .addOption(waitOption().default(45))
  );
}

/** It never falls back on `operator.key`: what an assistant's process holds must not approve. */
export function runtimeClient({ url, workspace }: RuntimeOptions): Assent {
  const key = process.env.ASSENT_KEY?.trim();
  if (!key) throw new Error("ASSENT_KEY is not set. `assent connect` makes a runtime key.");
  return createClient({ url, workspace, key, timeout: REQUEST_SECONDS, fetch: lightFetch });
}
