import { posix } from "node:path";
import { leadsOut } from "../project/paths.js";

/** The files that a build may read, by path. */
export type Sources = Map<string, Uint8Array>;

/** A fault in the project. Its message is for whoever builds it. */
export class BuildError extends Error {}

/** Its files are served from the site's root. */
export const PUBLIC = "public/";

/** The browser fetches these for itself. The build never does. */
export const isRemote = (reference: string): boolean => /^(https?:|data:|\/\/|#)/i.test(reference);

const EXTENSIONS = [".tsx", ".ts", ".jsx", ".js", ".mjs", ".css", ".json"];

/** The file that `reference` names, seen from the file `from`, or why there is none. */
export function locate(
  sources: Sources,
  reference: string,
  from: string,
): string | { fault: string } {
  const wanted = reference.replace(/[?#].*/s, "");
  const base = wanted.startsWith("/") ? "." : posix.dirname(from);
  const path = posix.join(base, wanted);
  if (leadsOut(path)) return { fault: `"${reference}" is outside the project.` };

  const found = [
    path,
    ...EXTENSIONS.map((extension) => path + extension),
    // TypeScript imports a module by the name that it will have once compiled.
    ...[".ts", ".tsx"].map((extension) => path.replace(/\.jsx?$/, extension)),
    ...EXTENSIONS.map((extension) => posix.join(path, `index${extension}`)),
    PUBLIC + path,
  ].find((candidate) => sources.has(candidate));
  return found ?? { fault: `Could not resolve "${reference}": the project has no such file.` };
}
