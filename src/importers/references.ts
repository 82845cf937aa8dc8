import { realpath } from "node:fs/promises";
import { dirname, resolve, sep } from "node:path";
import { isObject } from "../catalog/json.js";
import { quote } from "../catalog/problem.js";
import { targetOf } from "../catalog/references.js";
import { readDocuments } from "../catalog/documents.js";
import type { JsonObject } from "../contract/primitives.js";

const ELSEWHERE = /^([a-z][a-z0-9+.-]*:|\/\/|\\\\)/i;

/** The references that lead out of a document, less those in examples and extensions. */
function outwardReferences(value: unknown, found: string[] = []): string[] {
  if (typeof value !== "object" || value === null) return found;
  for (const [key, child] of Object.entries(value)) {
    if (key === "$ref" && typeof child === "string" && !child.startsWith("#")) found.push(child);
    else if (!/^(examples?$|x-)/.test(key)) outwardReferences(child, found);
  }
  return found;
}

function refuseOtherHosts(references: readonly string[]): void {
  const remote = references.find((reference) => ELSEWHERE.test(reference));
  if (remote === undefined) return;
  throw new Error(
    `it refers to ${quote(remote)}, and references to other hosts are not fetched. ` +
      "Save that file beside the document, and refer to it by its relative path.",
  );
}

/** The document with the files that it refers to taken in. Only its own folder is read. */
export async function bundle(document: JsonObject, file: string): Promise<JsonObject> {
  const references = outwardReferences(document);
  if (references.length === 0) return document;
  refuseOtherHosts(references);

  const folder = await realpath(dirname(file));
  let failure: unknown;
  async function read({ url }: { url: string }): Promise<object> {
    try {
      const path = await realpath(decodeURIComponent(url));
      if (!path.startsWith(folder + sep)) {
        throw new Error(
          `it refers to ${path}, and only files in the document's own folder are read`,
        );
      }
      const [part] = await readDocuments(path);
      refuseOtherHosts(outwardReferences(part?.value));
      return part?.value as object;
    } catch (error) {
      // The library replaces an error's message with its own.
      throw (failure ??= error);
    }
  }

  const { $RefParser } = await import("@apidevtools/json-schema-ref-parser");
  const options = { resolve: { http: false, file: { read } } } as const;
  try {
    return (await new $RefParser().bundle(resolve(file), document, options)) as JsonObject;
  } catch (error) {
    throw failure ?? error;
  }
}

/** What a reference within the document points to. Throws if that is nothing. */
export function lookUp(document: JsonObject, reference: string): unknown {
  const target = targetOf(document, reference);
  if (target !== undefined) return target;
  refuseOtherHosts([reference]);
  throw new Error(`the reference ${quote(reference)} points to nothing`);
}

/** The object itself, or the one it refers to with its own fields laid over it. */
export function follow(document: JsonObject, value: unknown): JsonObject {
  const passed = new Set<string>();
  let current = isObject(value) ? value : {};
  while (typeof current.$ref === "string") {
    const { $ref, ...own } = current;
    if (passed.has($ref)) throw new Error(`the reference ${quote($ref)} leads back to itself`);
    passed.add($ref);
    const target = lookUp(document, $ref);
    current = { ...(isObject(target) && target), ...own };
  }
  return current;
}
