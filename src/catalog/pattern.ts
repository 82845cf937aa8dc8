import { messageOf } from "../text.js";
import { quote } from "./problem.js";

/** Syntax of other engines that JavaScript takes for plain letters, and so never matches. */
function foreignSyntax(source: string): string | undefined {
  const tokens = source.match(/\\[^]|\[:\^?[a-z]+:\]/g) ?? [];
  return tokens.find((token) => /^\[|^\\(?![bBcdDfknrsStuvwWx])[A-Za-z]/.test(token));
}

function plainRegExp(source: string, flags: string): RegExp {
  const foreign = foreignSyntax(source) ?? /\(\?[a-zA-Z]+\)/.exec(source)?.[0];
  try {
    if (foreign) throw new Error(`JavaScript's syntax has no ${foreign}`);
    return new RegExp(source, flags);
  } catch (error) {
    const cause = messageOf(error).split(": ").at(-1);
    throw new Error(`${quote(source)} is not a usable regular expression: ${cause}`);
  }
}

/**
 * A schema's `pattern`. JSON Schema asks for Unicode mode, but that refuses harmless spellings
 * that real schemas use, such as `[\w-.]` and `\_`. Throws if it cannot work.
 */
export function schemaRegExp(source: string, flags = ""): RegExp {
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    return plainRegExp(source, flags);
  }
}

/** The pattern of CEL's `matches`, which may open with flags, as in `(?i)`. */
export function conditionRegExp(source: string): RegExp {
  const [opening = "", flags] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  return schemaRegExp(source.slice(opening.length), flags);
}

const atom = String.raw`(?:\[(?:\\.|[^\]\\])*\]|\\[^1-9k]|[^\\[(){}|*+?])`;
const fixed = String.raw`${atom}(?:\{\d{1,2}\})?`;
const varying = String.raw`${atom}(?:[*+?]|\{\d+,\d*\})`;
const linear = new RegExp(String.raw`^\^(?:${fixed})*(?:${varying}(?:${fixed}){0,8})?$`);

/** Anchored, with no group and one repetition at most: it cannot backtrack out of proportion. */
export const isLinear = (source: string): boolean => linear.test(source);
