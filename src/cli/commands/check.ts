import { text as readText } from "node:stream/consumers";
import type { Command } from "commander";
import type { Assent } from "../../client/index.js";
import { visible } from "../../text.js";
import { action } from "../action.js";
import { jsonObject } from "../arguments.js";
import { withConnection } from "../connection.js";

/** Only `allow` succeeds, so that `assent check … && run` does what it seems to. 1 is an error. */
const exitCodes = { allow: 0, ask: 2, deny: 3 };

interface Options {
  input: string;
  thread?: string;
  user?: string;
}

export function define(command: Command): void {
  withConnection(command)
    .argument("<tool>", "the tool's name")
    .option("--input <json>", "the tool's arguments, or - to read them from standard input", "{}")
    .option("--thread <id>", "the conversation or job")
    .option("--user <id>", "the person that the call is made for")
    .addHelpText("after", "\nNothing is stored. Exits 0 on allow, 2 on ask and 3 on deny.")
    .action(action(check));
}

async function check(assent: Assent, tool: string, { input, thread, user }: Options) {
  const json = await assent.check({ tool, input: await readInput(input), thread_id: thread, user });
  process.exitCode = exitCodes[json.decision] ?? 1;
  return { json, text: visible(`${json.decision} (${json.reason}): ${json.message}`) };
}

async function readInput(given: string) {
  const text = given === "-" ? await readText(process.stdin) : given;
  try {
    return jsonObject(text);
  } catch (error) {
    throw new Error(`--input is invalid. ${(error as Error).message}`);
  }
}
