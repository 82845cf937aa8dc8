import { styleText } from "node:util";
import type { Call, CallReason, Grant } from "../client/index.js";
import { visible, visibleLines } from "../text.js";
import { facts } from "./table.js";
import { localTime } from "./terminal.js";

const whyItAsks: Partial<Record<CallReason, string>> = {
  destructive: "it removes something, so it always asks",
  no_grant: "it changes something, and no grant covers it",
  not_grantable: "this tool asks every time",
  restricted: "a restriction makes it ask",
  question: "the assistant has questions",
};

export const titleOf = (call: Call) => visible(call.action_label ?? call.tool);

export const settledLine = (call: Call) => `${titleOf(call)}: ${visible(call.status)}.`;

/** All that a person needs to judge a call. Nothing is cut short. */
export function card(call: Call, grants: Grant[] = []): string {
  const open = call.status === "pending" || call.status === "approved";
  const warning = call.effect === "destructive" ? styleText("red", " (destructive)") : "";
  const details = facts({
    Call: call.id,
    Tool: call.tool,
    For: call.user,
    Thread: call.thread_id,
    Status: call.status,
    Why: (call.status === "pending" && whyItAsks[call.reason]) || call.reason,
    Rule: call.key,
    "Grant made by": grants.map(makerOf).join("; "),
    Made: localTime(call.created_at),
    Expires: open ? localTime(call.expires_at) : null,
    "Resolved by": call.resolved_by,
    Resolved: localTime(call.resolved_at),
    Page: call.url,
  });
  return [
    styleText("bold", titleOf(call)) + warning,
    ...indented(details),
    ...section("The assistant's own words, unchecked", call.summary && quoted(call.summary)),
    ...section("Input", values(call.input)),
    ...section("Answers", call.answers && values(call.answers)),
    ...section("Reason for declining", call.decline_reason && quoted(call.decline_reason)),
    ...section("Error", call.error && quoted(call.error)),
  ].join("\n");
}

const makerOf = (grant: Grant) => `${grant.created_by}, at ${localTime(grant.created_at)}`;

function section(heading: string, lines: string[] | "" | null): string[] {
  return lines ? ["", styleText("bold", heading), ...indented(lines)] : [];
}

function values(object: Record<string, unknown>): string[] {
  const lines = Object.entries(object).flatMap(([name, value]) =>
    typeof value === "string" && value.includes("\n")
      ? [`${label(name)}:`, ...indented(quoted(value))]
      : visibleLines(`${label(name)}: ${JSON.stringify(value, null, 2)}`),
  );
  return lines.length > 0 ? lines : ["(none)"];
}

/** A name such as `a: 1, b` must not read as two arguments. */
const label = (name: string) => (/^[\w.-]+$/.test(name) ? name : visible(JSON.stringify(name)));

/** The bar keeps a line of someone's text from passing for a line of the card. */
const quoted = (text: string) => visibleLines(text).map((line) => `│ ${line}`);

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
