import { shorten, visible } from "../text.js";

/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

/** Something wrong with a tool's entry. The path starts at the entry. */
export interface EntryProblem {
  readonly path: Path;
  readonly message: string;
}

/** Nobody reads more, and a file of nothing but problems must not exhaust the memory. */
export const MOST_PROBLEMS = 1000;

/** Rejects a catalogue. Its message lists the problems, one a line. */
export class CatalogError extends Error {
  constructor(readonly problems: readonly string[]) {
    let heading = problems.length === 1 ? "a problem" : `${problems.length} problems`;
    if (problems.length > MOST_PROBLEMS)
      heading = `over ${MOST_PROBLEMS} problems. Fix these first`;
    const lines = problems.slice(0, MOST_PROBLEMS).map(visible);
    super([`The catalogue has ${heading}:`, ...lines].join("\n  "));
  }
}

/** `["a", 0, "b"]` as `a[0].b`. */
export function formatPath(path: Path): string {
  const steps = path.map((key) => (/^\d+$/.test(String(key)) ? `[${key}]` : `.${key}`));
  return steps.join("").replace(/^\./, "");
}

/** The keys of a JSON Pointer such as `/a/0`. */
export function parsePointer(pointer: string): string[] {
  const keys = pointer.split("/").slice(1);
  return keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export const quote = (value: unknown): string => shorten(JSON.stringify(value) ?? "nothing", 80);
