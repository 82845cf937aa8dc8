import type { Command } from "commander";
import type { UpstreamAddress } from "../proxy/upstream.js";
import { parseHeaders } from "./headers.js";
import { repeated } from "./arguments.js";

export interface UpstreamOptions {
  prefix?: string;
  upstream?: string;
  header?: string[];
}

/** Adds what names the MCP server behind a proxy. */
export function withUpstream(command: Command): Command {
  return command
    .usage("[options] (-- COMMAND... | --upstream URL)")
    .argument("[command...]", "starts the server, on stdio")
    .option("--prefix <prefix>", "look tools up as PREFIX__NAME, as they were imported")
    .option("--upstream <url>", "the server, over HTTP")
    .option("--header <header>", '"Name: value", sent to that URL (repeats)', repeated);
}

export function upstreamOf(words: string[], options: UpstreamOptions): UpstreamAddress {
  const { prefix, upstream, header = [] } = options;
  const [command, ...args] = words;
  // An unset shell variable must not quietly select the unprefixed tools.
  if (prefix?.trim() === "") throw new Error("--prefix must not be empty.");
  if (command && upstream === undefined) {
    if (header.length > 0) throw new Error("--header is only for --upstream.");
    return { command, args };
  }
  if (command || upstream === undefined) {
    throw new Error("Name one MCP server: its command after --, or its URL with --upstream.");
  }
  const url = URL.parse(upstream);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error("--upstream must be an http or https URL. Give credentials with --header.");
  }
  return { url, headers: parseHeaders(header) };
}
