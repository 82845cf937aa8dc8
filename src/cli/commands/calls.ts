import { once } from "node:events";
import { type Command, Option } from "commander";
import {
  type Assent,
  AssentError,
  type Call,
  type CallQuery,
  type ResolveRequest,
} from "../../client/index.js";
import { grantsBehind } from "../../grants-behind.js";
import { inert, visible, visibleLines } from "../../text.js";
import { action, collect } from "../action.js";
import { count, jsonObject, pastTime } from "../arguments.js";
import { card, settledLine } from "../card.js";
import { connect, type Connection, withConnection } from "../connection.js";
import { listCommand } from "../list-command.js";
import { type Columns, table } from "../table.js";
import { jsonLine, localTime } from "../terminal.js";

interface Filters extends Pick<CallQuery, "status" | "tool" | "user" | "effect" | "reason"> {
  thread?: string;
  resolvedBy?: string;
  since?: string;
  until?: string;
}

const columns: Columns<Call> = {
  ID: (call) => call.id,
  MADE: (call) => localTime(call.created_at),
  TOOL: (call) => call.tool,
  STATUS: (call) => call.status,
  REASON: (call) => call.reason,
  USER: (call) => call.user,
  "RESOLVED BY": (call) => call.resolved_by,
};

export function define(command: Command): void {
  withConnection(command);
  const onCall = (name: string, description: string) =>
    command.command(name).description(description).argument("<id>", "the call's id");

  withFilters(listCommand(command, "list calls, newest first"))
    .option("--limit <count>", "how many", count, 50)
    .action(action(list));
  withFilters(command.command("export"))
    .description("write every matching call as CSV, or with --json as lines of JSON")
    .action((filters: Filters) => exportCalls(connect(command), filters));
  onCall("show", "show a call with its whole input, and who let it run").action(action(show));
  onCall("approve", "let a pending call run")
    .addOption(new Option("--remember <for>", "also make a grant").choices(["thread", "always"]))
    .action(resolving("approve"));
  onCall("decline", "refuse a pending call")
    .option("--reason <text>", "why; the model reads it")
    .action(resolving("decline"));
  onCall("answer", "answer a call's questions")
    .requiredOption("--answers <json>", "the answers, by question id", jsonObject)
    .action(resolving("answer"));
  onCall("cancel", "withdraw a pending or approved call").action(
    action(async (assent, id: string) => settled(await assent.calls.cancel(id))),
  );
}

function withFilters(command: Command): Command {
  return command
    .option("--status <status>", "only with this status, such as pending")
    .option("--tool <name>", "only this tool's")
    .option("--thread <id>", "only this thread's")
    .option("--user <id>", "only those made for this user")
    .option("--effect <effect>", "only read, write or destructive")
    .option("--reason <reason>", "only with this reason, such as family_grant")
    .option("--resolved-by <id>", "only those that they resolved")
    .option("--since <when>", "only from then on: 12h or 7d ago, or an RFC 3339 time", pastTime)
    .option("--until <when>", "only before then", pastTime);
}

function queryOf({ thread, resolvedBy, ...filters }: Filters) {
  return { ...filters, thread_id: thread, resolved_by: resolvedBy };
}

async function list(assent: Assent, { limit, ...filters }: Filters & { limit: number }) {
  const query = { ...queryOf(filters), limit: Math.min(limit + 1, 1000) };
  const found = await collect(assent.calls.all(query), limit + 1);
  const calls = found.slice(0, limit);
  const more = found.length > limit;
  const whenEmpty = calls.length === 0 ? `No calls ${await inWorkspace(assent)}.` : "";
  return {
    json: { calls, more },
    text: table(calls, columns, whenEmpty),
    note: more ? `These are the newest ${limit}. Raise --limit to see more.` : undefined,
  };
}

async function exportCalls({ assent, json }: Connection, filters: Filters) {
  for await (const text of (json ? jsonLines : csvText)(assent, queryOf(filters))) {
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
  }
}

async function* jsonLines(assent: Assent, query: CallQuery) {
  for await (const call of assent.calls.all({ ...query, limit: 1000 })) yield `${jsonLine(call)}\n`;
}

async function* csvText(assent: Assent, query: CallQuery) {
  const csv = await assent.calls.csv(query);
  for await (const text of csv.pipeThrough(new TextDecoderStream("utf-8", { ignoreBOM: true }))) {
    yield process.stdout.isTTY
      ? visibleLines(text.replaceAll("\r\n", "\n")).join("\n")
      : inert(text);
  }
}

async function show(assent: Assent, id: string) {
  const json = await assent.calls.get(id).catch(async (error: unknown) => {
    if (!(error instanceof AssentError && error.code === "not_found")) throw error;
    throw new Error(`There is no call with that id ${await inWorkspace(assent)}.`);
  });
  return { json, text: card(json, await grantsBehind(assent, json)) };
}

/** A call that is not found is most often in another workspace. */
const inWorkspace = async (assent: Assent) =>
  visible(`in the workspace ${(await assent.me()).workspace}`);

function resolving(how: ResolveRequest["action"]) {
  return action(async (assent, id: string, options: Omit<ResolveRequest, "action">) =>
    settled(await assent.calls.resolve(id, { ...options, action: how })),
  );
}

const settled = (call: Call) => ({ json: call, text: settledLine(call) });
