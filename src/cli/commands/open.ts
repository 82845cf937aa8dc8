import type { Command } from "commander";
import type { Assent, SignInLinkRequest } from "../../client/index.js";
import { visible } from "../../text.js";
import { action } from "../action.js";
import { withConnection } from "../connection.js";
import { roleOption } from "../role-option.js";

export function define(command: Command): void {
  withConnection(command)
    .addOption(roleOption().default("admin"))
    .option("--user <id>", "the person to sign in as; a member must have one")
    .action(action(open));
}

async function open(assent: Assent, { role, user }: SignInLinkRequest) {
  const link = await assent.signInLinks.create({ role, user });
  // A server with no public URL gives only a path.
  const url = link.url.startsWith("/") ? assent.url + link.url : link.url;
  const note = "Open that link in a browser. It works once, within ten minutes.";
  return { json: { ...link, url }, text: visible(url), note };
}
