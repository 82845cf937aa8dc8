import { limits } from "./limits.js";

export interface Flaw {
  /** From the value outward. */
  path: (string | number)[];
  cause: string;
}

/** The first part of a parsed value that no request may hold. `seen` counts its fields. */
export function flawIn(value: unknown, depthLeft: number, seen = { fields: 0 }): Flaw | undefined {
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
