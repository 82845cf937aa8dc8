import { fileURLToPath } from "node:url";

/** The absolute path of a file that ships in the package, given from the package's root. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
