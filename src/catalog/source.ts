import { readFile } from "node:fs/promises";
import { isNode, LineCounter, parseAllDocuments } from "yaml";
import type { Path } from "./problem.js";

/** One YAML or JSON document of a file. */
export interface Source {
  readonly value: unknown;
  /** `file:line` of the value at `path`, or of the nearest one around it. */
  readonly place: (path: Path) => string;
}

/** Throws an error that names the file and the line. */
export async function readSources(file: string): Promise<Source[]> {
  const lineCounter = new LineCounter();
  const text = new TextDecoder().decode(await readFile(file));
  const at = (offset = 0) => `${file}:${lineCounter.linePos(offset).line}`;
  return parseAllDocuments(text, { lineCounter, merge: true, prettyErrors: false }).map((doc) => {
    const [error] = [...doc.errors, ...doc.warnings];
    if (error) throw new Error(`${at(error.pos[0])}: ${error.message}`);
    const place = (path: Path): string => {
      const node = doc.getIn(path, true);
      if (isNode(node)) return at(node.range?.[0]);
      return path.length > 0 ? place(path.slice(0, -1)) : at();
    };
    return { value: doc.toJS() as unknown, place };
  });
}
