import { constructFromEvents, CORE_SCHEMA, mergeTag, parseEvents, YAMLException } from "js-yaml";
import { messageOf, visible } from "../text.js";
import { sizeOf } from "./json.js";
import { lineAt } from "./lines.js";

export const MOST_DEPTH = 200;

/** How many times its own length a file's aliases may make it. */
const MOST_EXPANSION = 50;

const schema = CORE_SCHEMA.withTags(mergeTag);

/** The value of each document in a file's text. Throws an error that names the file and the line. */
export function parseDocuments(text: string, file: string): unknown[] {
  const values = parse(text, file);
  if (expandsTooFar(values, text.length * MOST_EXPANSION)) {
    throw new Error(
      `${file}: its aliases repeat without end, or over ${MOST_EXPANSION} times its size`,
    );
  }
  return values;
}

/**
 * JSON goes through both parsers: JSON.parse alone keeps the last of two equal keys in silence, and
 * YAML alone takes a comment for a part of the next key.
 */
function parse(text: string, file: string): unknown[] {
  const format = /\.json$/i.test(file) ? "JSON" : "YAML";
  try {
    if (format === "JSON" && text.trim() !== "") JSON.parse(text);
    const events = parseEvents(text, { maxDepth: MOST_DEPTH });
    return constructFromEvents(events, { source: text, schema, maxTotalMergeKeys: text.length });
  } catch (error) {
    const { cause, position } =
      error instanceof YAMLException ? yamlFailure(error) : jsonFailure(messageOf(error), text);
    throw new Error(`${file}:${lineAt(text)(position)}: is not valid ${format}: ${visible(cause)}`);
  }
}

function yamlFailure({ reason, mark }: YAMLException) {
  const hint = /\btag\b/.test(reason) ? ' (put quotes around a value that starts with "!")' : "";
  return { cause: reason + hint, position: mark?.position ?? 0 };
}

/** JSON.parse gives a position, or else quotes the text from ten characters before it. */
function jsonFailure(message: string, text: string) {
  const [, cause = message, position, cut, quoted] =
    /^(.*?)(?:(?: in JSON)? at position (\d+)|, (\.{3})?"(.*)")/s.exec(message) ?? [];
  if (quoted === undefined) return { cause, position: Number(position ?? text.length) };
  return { cause, position: cut ? text.indexOf(quoted) + 10 : quoted.indexOf(cause.at(-2) ?? "") };
}

function expandsTooFar(values: unknown[], size: number): boolean {
  try {
    return sizeOf(values, size + 100) > size + 100;
  } catch {
    // An alias within its own anchor overflows the stack.
    return true;
  }
}
