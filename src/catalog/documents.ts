import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { constructFromEvents, CORE_SCHEMA, mergeTag, parseEvents, YAMLException } from "js-yaml";
import { describeFileError } from "./files.js";
import { sizeOf } from "./json.js";
import { lineAt, lineFinder } from "./lines.js";
import { messageOf, type Path, printable } from "./problem.js";

const MOST_MEBIBYTES = 64;
const MOST_BYTES = MOST_MEBIBYTES * 2 ** 20;
const MOST_DEPTH = 200;

/** How many times its own length a file's aliases may make it. */
const MOST_EXPANSION = 50;

const schema = CORE_SCHEMA.withTags(mergeTag);

/** One of the documents of a YAML file, or all of a JSON file. */
export interface Document {
  readonly value: unknown;
  /** `file:line` of the value at `path`, or of the nearest one around it. */
  readonly place: (path: Path) => string;
}

/** The documents of a file that are not empty. Throws an error that names the file and the line. */
export async function readDocuments(file: string): Promise<Document[]> {
  const text = await readText(file);
  const values = parse(text, file);
  if (expandsTooFar(values, text.length * MOST_EXPANSION)) {
    throw new Error(
      `${file}: its aliases repeat without end, or over ${MOST_EXPANSION} times its size`,
    );
  }

  // Lines are needed only for problems, so a sound file does not pay for them.
  let findLine: ((path: Path) => number) | undefined;
  const documents = values.map((value, index): Document => {
    const lineOf = (path: Path) => (findLine ??= lineFinder(text, MOST_DEPTH))([index, ...path]);
    return { value, place: (path) => `${file}:${lineOf(path)}` };
  });
  return documents.filter(({ value }) => value !== null);
}

async function readText(file: string): Promise<string> {
  const bytes = await buffer(
    createReadStream(file, { end: MOST_BYTES, highWaterMark: 2 ** 20 }),
  ).catch((error) => {
    throw new Error(describeFileError(file, error));
  });
  if (bytes.length > MOST_BYTES)
    throw new Error(`${file}: is over the limit of ${MOST_MEBIBYTES} MiB`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file}: is not UTF-8 text; save it as UTF-8`);
  }
}

/** JSON is read as YAML too, because JSON.parse keeps the last of two equal keys in silence. */
function parse(text: string, file: string): unknown[] {
  const isJson = /\.json$/i.test(file);
  try {
    const events = parseEvents(text, { maxDepth: MOST_DEPTH });
    const values = constructFromEvents(events, {
      source: text,
      schema,
      maxTotalMergeKeys: text.length,
    });
    // YAML would take a comment in a JSON file for a part of the next key.
    if (isJson && values.length > 0) JSON.parse(text);
    return values;
  } catch (error) {
    const yaml = error instanceof YAMLException ? error : undefined;
    const position =
      yaml?.mark?.position ?? Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    const cause = printable(yaml?.reason ?? messageOf(error));
    const hint = /\btag\b/.test(cause) ? ' (put quotes around a value that starts with "!")' : "";
    throw new Error(
      `${file}:${lineAt(text)(position)}: is not valid ${isJson ? "JSON" : "YAML"}: ${cause}${hint}`,
    );
  }
}

function expandsTooFar(values: unknown[], size: number): boolean {
  try {
    return sizeOf(values, size + 100) > size + 100;
  } catch {
    // An alias within its own anchor overflows the stack.
    return true;
  }
}
