import type { Command } from "commander";
import { type Assent, AssentError, type Grant } from "../../client/index.js";
import { visible } from "../../text.js";
import { action, collect } from "../action.js";
import { futureTime, jsonObject } from "../arguments.js";
import { withConnection } from "../connection.js";
import { listCommand } from "../list-command.js";
import { type Columns, table } from "../table.js";
import { localTime } from "../terminal.js";

interface Limits {
  expires?: string;
  thread?: string;
  user?: string;
  where?: Record<string, unknown>;
}

const columns: Columns<Grant> = {
  ID: (grant) => grant.id,
  KEY: (grant) => grant.key,
  STATUS: (grant) => grant.status,
  THREAD: (grant) => grant.thread_id,
  USER: (grant) => grant.user,
  EXPIRES: (grant) => localTime(grant.expires_at),
  "MADE BY": (grant) => grant.created_by,
  WHERE: (grant) => grant.where && JSON.stringify(grant.where),
};

export function define(command: Command): void {
  withConnection(command);
  listCommand(command, "list the grants")
    .option("--key <key>", "only the grants with this key")
    .action(action(list));
  command
    .command("add")
    .description("let a tool or a family run without asking")
    .argument("<key>", "a tool's name, or family:<area>")
    .option("--expires <when>", "only until then: 12h, 7d, or an RFC 3339 time", futureTime)
    .option("--thread <id>", "only in this thread")
    .option("--user <id>", "only for this user")
    .option("--where <json>", "only when these arguments have these values", jsonObject)
    .action(action(add));
  command
    .command("revoke")
    .description("revoke one grant by its id, or every grant with a key")
    .argument("<id-or-key>")
    .action(action(revoke));
}

async function list(assent: Assent, { key }: { key?: string }) {
  const grants = await collect(assent.grants.all({ key, limit: 1000 }));
  return { json: { grants }, text: table(grants, columns, "No grants.") };
}

async function add(assent: Assent, key: string, { expires, thread, user, where }: Limits) {
  const json = await assent.grants.create({
    key,
    expires_at: expires,
    thread_id: thread,
    user,
    where,
  });
  return { json, text: table([json], columns, "") };
}

/** Revoking by key succeeds even with nothing to revoke, which would hide a typing error. */
async function revoke(assent: Assent, name: string) {
  const { grants } = await assent.grants.list({ key: name, limit: 1 });
  if (grants.length > 0) {
    await assent.grants.revokeByKey(name);
    return { json: { revoked: name }, text: visible(`Revoked every grant on ${name}.`) };
  }
  try {
    await assent.grants.revoke(name);
  } catch (error) {
    if (!(error instanceof AssentError && error.code === "not_found")) throw error;
    throw new Error(visible(`No grant has the id or key ${name}. "assent grants" lists them.`));
  }
  return { json: { revoked: name }, text: visible(`Revoked the grant ${name}.`) };
}
