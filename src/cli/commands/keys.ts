import type { Command } from "commander";
import type { Assent, Key, Role } from "../../client/index.js";
import { visible } from "../../text.js";
import { action, collect } from "../action.js";
import { futureTime } from "../arguments.js";
import { withConnection } from "../connection.js";
import { listCommand } from "../list-command.js";
import { roleOption } from "../role-option.js";
import { type Columns, table } from "../table.js";
import { localTime } from "../terminal.js";

interface Options {
  role: Role;
  user?: string;
  expires?: string;
  instance?: boolean;
}

const columns: Columns<Key> = {
  ID: (key) => key.id,
  NAME: (key) => key.name,
  ROLE: (key) => key.role,
  WORKSPACE: (key) => key.workspace ?? "(any)",
  USER: (key) => key.user,
  MADE: (key) => localTime(key.created_at),
  EXPIRES: (key) => localTime(key.expires_at),
};

export function define(command: Command): void {
  withConnection(command);
  listCommand(command, "list the keys").action(action(list));
  command
    .command("create")
    .description("make a key, and print its secret")
    .argument("<name>", "says what the key is for")
    .addOption(roleOption().makeOptionMandatory())
    .option("--user <id>", "the person that it acts for; a member must have one")
    .option("--expires <when>", "when it stops working: 12h, 7d, or an RFC 3339 time", futureTime)
    .option("--instance", "reaches any workspace, named in X-Workspace")
    .action(action(create));
  command.command("revoke").description("revoke a key").argument("<id>").action(action(revoke));
}

async function list(assent: Assent) {
  const keys = await collect(assent.keys.all({ limit: 1000 }));
  return { json: { keys }, text: table(keys, columns, "No keys.") };
}

async function create(assent: Assent, name: string, { role, user, expires, instance }: Options) {
  const json = await assent.keys.create({ name, role, user, expires_at: expires, instance });
  // Only the secret goes to standard output, for `KEY=$(assent keys create …)`.
  const note = `Made the ${role} key ${json.id}. Its secret is shown only this once.`;
  return { json, text: visible(json.secret), note };
}

async function revoke(assent: Assent, id: string) {
  await assent.keys.revoke(id);
  return { json: { revoked: id }, text: visible(`Revoked the key ${id}.`) };
}
