import { createHash } from "node:crypto";
import { NAME_LENGTH } from "../catalog/format.js";

const DIGEST_LENGTH = 8;

/**
 * The catalogue's name for each of a source's tools, in order. A name that is too long, or would
 * be another tool's too, ends in a digest of the source's name, so it is the same at every import.
 */
export function catalogNames(sourceNames: readonly string[], prefix?: string): string[] {
  const spell = (name: string) =>
    (prefix ? `${prefix}__${name}` : name).replace(/[^A-Za-z0-9_-]/gu, "_");

  const claimants = new Map<string, Set<string>>();
  for (const name of sourceNames) {
    claimants.set(spell(name), (claimants.get(spell(name)) ?? new Set<string>()).add(name));
  }

  const given = new Set<string>();
  const repeats = new Map<string, number>();
  return sourceNames.map((sourceName) => {
    const plain = spell(sourceName);
    // Of several claimants, the one that needed no respelling keeps the name.
    const entitled = claimants.get(plain)?.size === 1 || /^[\w-]*$/.test(sourceName);
    let name = plain;
    if (!entitled || plain.length > NAME_LENGTH || given.has(plain)) {
      do {
        const repeat = repeats.get(sourceName) ?? 0;
        repeats.set(sourceName, repeat + 1);
        const digest = createHash("sha256").update(`${repeat}:${sourceName}`).digest("hex");
        name = `${plain.slice(0, NAME_LENGTH - DIGEST_LENGTH - 1)}_${digest.slice(0, DIGEST_LENGTH)}`;
      } while (given.has(name) || claimants.has(name));
    }
    given.add(name);
    return name;
  });
}
