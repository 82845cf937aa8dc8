import { Argument, type Command } from "commander";
import type { Assent, Restriction } from "../../client/index.js";
import { visible } from "../../text.js";
import { action, collect } from "../action.js";
import { withConnection } from "../connection.js";
import { listCommand } from "../list-command.js";
import { type Columns, table } from "../table.js";
import { localTime } from "../terminal.js";

const KEY_HELP = "a tool's name, family:<area>, or '*' for every tool";

const columns: Columns<Restriction> = {
  KEY: (restriction) => restriction.key,
  DECISION: (restriction) => restriction.decision,
  SCOPE: (restriction) => (restriction.inherited ? "every workspace" : null),
  SET: (restriction) => localTime(restriction.created_at),
  "SET BY": (restriction) => restriction.created_by,
};

export function define(command: Command): void {
  withConnection(command);
  listCommand(command, "list the restrictions").action(action(list));
  command
    .command("set")
    .description("make calls ask, or deny them, whatever is granted")
    .argument("<key>", KEY_HELP)
    .addArgument(new Argument("<decision>", "what the calls get").choices(["ask", "deny"]))
    .action(action(set));
  command
    .command("lift")
    .description("remove a restriction")
    .argument("<key>", KEY_HELP)
    .action(action(lift));
}

const all = (assent: Assent) => collect(assent.restrictions.all({ limit: 1000 }));

async function list(assent: Assent) {
  const restrictions = await all(assent);
  return { json: { restrictions }, text: table(restrictions, columns, "No restrictions.") };
}

async function set(assent: Assent, key: string, decision: Restriction["decision"]) {
  const json = await assent.restrictions.set(key, { decision });
  return { json, text: table([json], columns, "") };
}

/** The API succeeds even with nothing to lift, which would hide a typing error. */
async function lift(assent: Assent, key: string) {
  const withKey = async () => (await all(assent)).some((restriction) => restriction.key === key);
  if (!(await withKey())) throw new Error(`No restriction has the key ${key}.`);
  await assent.restrictions.lift(key);
  if (await withKey()) {
    throw new Error(
      `The operator's restriction on ${key} still holds. Only the operator can lift it, with --workspace '*'.`,
    );
  }
  return { json: { lifted: key }, text: visible(`Lifted the restriction on ${key}.`) };
}
