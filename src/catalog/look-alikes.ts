import type { JsonObject } from "../contract/primitives.js";
import type { Condition, Field } from "./condition.js";
import { asObject, foldCase, isObject, valueAt } from "./json.js";
import { argumentNamesOf } from "./schema.js";

/**
 * Makes a condition hold when an input spells one of its fields in another case. The condition
 * would not see `Method`, but a tool written in Go or .NET takes it for `method`, at any depth.
 */
export function waryOfLookAlikes(condition: Condition, schema: JsonObject): Condition {
  const places = new Map<string, { within: Field["within"]; names: string[] }>();
  for (const { within, name } of condition.fields) {
    const place = JSON.stringify(within);
    places.set(place, { within, names: [...(places.get(place)?.names ?? []), name] });
  }
  const guards = [...places.values()].map(({ within, names }) => guardOf(within, names, schema));
  return {
    ...condition,
    holds: (input) => guards.some((hasLookAlike) => hasLookAlike(input)) || condition.holds(input),
  };
}

/** Looks only at the object that the names are read from, or everywhere if that is not known. */
function guardOf(within: Field["within"], names: string[], schema: JsonObject) {
  // Where the places are not known, one of two spellings may stand in the other's place.
  const hasOneSpelling = (name: string) =>
    names.every((other) => other === name || foldCase(other) !== foldCase(name));
  const exact = new Set(
    within ? [...names, ...declaredAt(within, schema)] : names.filter(hasOneSpelling),
  );
  const folded = new Set(names.map(foldCase));
  const isLookAlike = (name: string) => !exact.has(name) && folded.has(foldCase(name));
  const inside = (value: unknown) => isObject(value) && Object.keys(value).some(isLookAlike);
  const anywhere = (value: unknown): boolean =>
    typeof value === "object" &&
    value !== null &&
    (inside(value) || Object.values(value).some(anywhere));
  return within ? (input: JsonObject) => inside(valueAt(input, within)) : anywhere;
}

function declaredAt(within: readonly string[], schema: JsonObject): string[] {
  const path = within.flatMap((name) => ["properties", name]);
  return argumentNamesOf(asObject(valueAt(schema, path)));
}
