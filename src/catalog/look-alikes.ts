import type { JsonObject } from "../contract/primitives.js";
import type { Condition } from "./condition.js";

/** By way of upper case, so that "ſ" is "s", as it is to Go. */
const fold = (name: string) => name.toUpperCase().toLowerCase();

/**
 * Makes a condition hold when an input spells one of its arguments in another case. The condition
 * would not see `Method`, but a tool written in Go or .NET takes it for `method`.
 */
export function waryOfLookAlikes(condition: Condition, declared: readonly string[]): Condition {
  const exact = new Set([...declared, ...condition.argumentNames]);
  const folded = new Set(condition.argumentNames.map(fold));
  const hasLookAlike = (input: JsonObject) =>
    Object.keys(input).some((name) => !exact.has(name) && folded.has(fold(name)));
  return { ...condition, holds: (input) => hasLookAlike(input) || condition.holds(input) };
}
