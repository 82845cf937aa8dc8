import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { draftCatalog } from "../../importers/draft.js";
import { fromFile } from "../../importers/file.js";
import { summarize, toYaml } from "../../importers/report.js";
import type { ToolSource } from "../../importers/source.js";
import { messageOf, visible } from "../../text.js";
import { parseHeaders } from "../headers.js";

export interface ImportFlags {
  prefix?: string;
  asWrite?: string[];
  header?: string[];
  timeout: string;
  out?: string;
  force?: boolean;
}

/** From this many tools on, an import takes long enough to say what it is doing. */
const MANY_TOOLS = 300;

const PREFIX_LENGTH = 64;

const progress = (message: string) => console.error(`${visible(message)}...`);

export async function importCatalog(
  words: readonly string[],
  isCommand: boolean,
  flags: ImportFlags,
): Promise<void> {
  const { prefix, asWrite = [], out, force } = flags;
  if (prefix !== undefined && (prefix.trim() === "" || prefix.length > PREFIX_LENGTH)) {
    throw new Error(`--prefix must have 1 to ${PREFIX_LENGTH} characters.`);
  }
  if (asWrite.includes("")) throw new Error("--as-write must not be empty.");
  const refuseToReplace = () => {
    if (out && !force && existsSync(out))
      throw new Error(`${out} exists. Add --force to replace it.`);
  };
  refuseToReplace();

  const source = await readSource(words, isCommand, flags);
  if (source.tools.length >= MANY_TOOLS) progress(`Classing ${source.tools.length} tools`);
  const draft = draftCatalog(source, { prefix, asWrite });
  const yaml = toYaml(draft);

  refuseToReplace();
  if (out) await writeWhole(out, yaml);
  else process.stdout.write(yaml);
  console.error(summarize(draft));
}

async function readSource(
  words: readonly string[],
  isCommand: boolean,
  { header = [], timeout }: ImportFlags,
): Promise<ToolSource> {
  const [first = ""] = words;
  const isUrl = !isCommand && /^https?:\/\//i.test(first);
  if (!isCommand && words.length > 1) {
    throw new Error("Name one file or URL, or put -- before a server's command. Quote each glob.");
  }
  if (header.length > 0 && !isUrl) throw new Error("--header is only for an MCP server's URL.");
  if (!isCommand && !isUrl) return fromFile(first);

  const seconds = Number(timeout);
  if (!(seconds > 0 && seconds <= 3600)) throw new Error("--timeout must be seconds, up to 3600.");
  const listing = { timeout: seconds * 1000, progress };
  const { fromMcpCommand, fromMcpUrl } = await import("../../importers/mcp-server.js");
  if (isCommand) return fromMcpCommand(words, listing);
  if (!URL.canParse(first)) throw new Error("The MCP server's URL is not valid.");
  return fromMcpUrl(new URL(first), parseHeaders(header), listing);
}

/** Writes beside the file and renames, so that a failure leaves no half of a catalogue. */
async function writeWhole(file: string, text: string): Promise<void> {
  const partial = `${file}.${randomUUID()}.partial`;
  try {
    await writeFile(partial, text, { flush: true });
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    throw new Error(`Cannot write ${file}: ${messageOf(error).split(",")[0]}`);
  }
}
