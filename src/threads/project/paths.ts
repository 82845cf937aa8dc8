import { posix } from "node:path";
import { NO_CONTROL_CHARACTER } from "../../contract/primitives.js";
import { invalidField } from "../../contract/problem.js";
import { threadLimits } from "../../contract/threads.js";

export const ROOT = ".";

/** Where a command finds the project. Models repeat what `pwd` tells them, so paths may too. */
export const MOUNT = "/project";

const printable = new RegExp(NO_CONTROL_CHARACTER);

/** The one spelling of a path inside the project. Throws for a path that is not inside. */
export function projectPath(given: string): string {
  if (given.length > threadLimits.pathLength) {
    throw invalidField("/path", `is longer than ${threadLimits.pathLength} characters`);
  }
  if (!printable.test(given) || !given.isWellFormed()) {
    throw invalidField("/path", `${JSON.stringify(given)} has a character that is not printable`);
  }
  const path = given === "/" ? ROOT : posix.relative(MOUNT, posix.resolve(MOUNT, given)) || ROOT;
  if (leadsOut(path) || leadsOut(posix.normalize(given))) {
    throw invalidField("/path", `"${given}" is outside the project: start from the project's root`);
  }
  return path;
}

export const leadsOut = (normalized: string): boolean =>
  normalized === ".." || normalized.startsWith("../");

/** The directories above a path, outermost first, without the root. */
export function ancestors(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === ROOT ? [] : [...ancestors(parent), parent];
}
