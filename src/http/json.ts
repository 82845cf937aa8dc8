import { flawIn } from "../contract/flaws.js";
import { childPointer, invalidField } from "../contract/problem.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function decode(bytes: Buffer): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw invalidField("", "is not valid UTF-8");
  }
}

/** Reads only JSON that means the same to every parser. `fields` is how many its text names. */
export function readJson(text: string, fields: number, maxDepth: number): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // Only the position: the rest of the parser's message quotes the body, which may hold a secret.
    const position = / at position \d+/.exec(String(error))?.[0] ?? "";
    throw invalidField("", `is not valid JSON${position}`);
  }
  const seen = { fields: 0 };
  const flaw = flawIn(value, maxDepth, seen);
  if (flaw) throw invalidField(flaw.path.reduceRight(childPointer, ""), flaw.cause);
  // This parser keeps the last of the two values, and a tool's may keep the first.
  if (seen.fields < fields) throw invalidField("", "has an object that names a field twice");
  return value;
}
