import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { describeFileError } from "./files.js";
import { lineFinder } from "./lines.js";
import { MOST_DEPTH, parseDocuments } from "./parse.js";
import type { Path } from "./problem.js";

const MOST_MEBIBYTES = 64;
const MOST_BYTES = MOST_MEBIBYTES * 2 ** 20;

/** One of the documents of a YAML file, or all of a JSON file. */
export interface Document {
  readonly value: unknown;
  /** `file:line` of the value at `path`, or of the nearest one around it. */
  readonly place: (path: Path) => string;
}

/** The documents of a file that are not empty. Throws an error that names the file and the line. */
export async function readDocuments(file: string): Promise<Document[]> {
  const text = await readText(file);
  const values = parseDocuments(text, file);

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
