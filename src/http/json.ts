import { limits } from "../contract/limits.js";
import { childPointer, invalidField } from "../contract/problem.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Reads only JSON that means the same to every parser. `fields` is how many its text names. */
export function readJson(bytes: Buffer, fields: number, maxDepth: number): unknown {
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw invalidField("", "is not valid UTF-8");
    // Only the position: the rest of the parser's message quotes the body, which may hold a secret.
    throw invalidField("", `is not valid JSON${/ at position \d+/.exec(error.message)?.[0] ?? ""}`);
  }
  const seen = { fields: 0 };
  const flaw = flawIn(value, maxDepth, seen);
  if (flaw) throw invalidField(flaw.path.reduceRight(childPointer, ""), flaw.cause);
  // This parser keeps the last of the two values, and a tool's may keep the first.
  if (seen.fields < fields) throw invalidField("", "has an object that names a field twice");
  return value;
}

interface Flaw {
  /** From the value outward. */
  path: (string | number)[];
  cause: string;
}

function flawIn(value: unknown, depthLeft: number, seen: { fields: number }): Flaw | undefined {
  if (typeof value === "string") {
    return value.isWellFormed() ? undefined : { path: [], cause: "has a lone surrogate" };
  }
  if (typeof value === "number") {
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return undefined;
    return { path: [], cause: "is 2^53 or more, which parsing would change: send it as a string" };
  }
  if (typeof value !== "object" || value === null) return undefined;
  if (depthLeft === 0) return { path: [], cause: `is nested over ${limits.inputDepth} deep` };

  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const flaw = flawIn(value[index], depthLeft - 1, seen);
      if (flaw) return inside(index, flaw);
    }
    return undefined;
  }
  for (const name in value) {
    seen.fields += 1;
    if (!name.isWellFormed()) return { path: [], cause: "has a field name with a lone surrogate" };
    const flaw = flawIn((value as Record<string, unknown>)[name], depthLeft - 1, seen);
    if (flaw) return inside(name, flaw);
  }
  return undefined;
}

const inside = (name: string | number, { path, cause }: Flaw): Flaw => ({
  path: [...path, name],
  cause,
});
