import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../contract/primitives.js";
import { asList, asObject, isObject } from "./json.js";
import { applicators } from "./subschemas.js";

const ANNOTATION =
  /^(title|description|examples?|default|deprecated|format|readOnly|writeOnly|\$comment|x-.*)$/;

/** The schema less the keywords that check nothing. */
export function essenceOf(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(essenceOf);
  if (!isObject(schema)) return schema;
  const entries = Object.entries(schema).filter(([keyword]) => !ANNOTATION.test(keyword));
  return Object.fromEntries(
    entries.map(([keyword, value]) => {
      const applicator = applicators.get(keyword);
      if (!applicator?.named) return [keyword, applicator ? essenceOf(value) : value];
      const named = Object.entries(asObject(value)).map(([name, part]) => [name, essenceOf(part)]);
      return [keyword, Object.fromEntries(named)];
    }),
  );
}

const within = (some: unknown[], all: unknown[]) =>
  some.every((one) => all.some((other) => isDeepStrictEqual(one, other)));

/** Keywords whose meaning rests on their neighbours, so that adding one of those may widen them. */
const DEPENDENT =
  /^(unevaluated\w+|additionalItems|prefixItems|patternProperties|minContains|nullable|if)$/;

/** Whether `next` surely accepts nothing that `previous` refuses. In doubt, it is false. */
export function narrows(next: unknown, previous: unknown): boolean {
  if (previous === true || next === false || isDeepStrictEqual(next, previous)) return true;
  if (!isObject(previous)) return false;
  const after = asObject(next);
  if (Object.keys({ ...previous, ...after }).some((keyword) => DEPENDENT.test(keyword)))
    return false;

  return Object.entries(previous).every(([keyword, was]) => {
    const now = after[keyword];
    if (keyword === "required") return within(asList(was), asList(now));
    if (keyword === "properties") return propertiesNarrow(after, previous);
    if (keyword === "additionalProperties") {
      return narrows(now ?? true, was) && propertiesNarrow(after, previous);
    }
    if (now === undefined) return false;
    if (keyword === "type") return within([now].flat(), [was].flat());
    if (keyword === "enum") return within(asList(now), asList(was));
    if (keyword === "items" && isObject(was)) return narrows(now, was);
    if (/^(min|exclusiveMin)/.test(keyword)) return Number(now) >= Number(was);
    if (/^(max|exclusiveMax)/.test(keyword)) return Number(now) <= Number(was);
    return isDeepStrictEqual(now, was);
  });
}

function propertiesNarrow(next: JsonObject, previous: JsonObject): boolean {
  const ruleFor = ({ properties, additionalProperties = true }: JsonObject, name: string) =>
    Object.hasOwn(asObject(properties), name) ? asObject(properties)[name] : additionalProperties;
  const names = Object.keys({ ...asObject(previous.properties), ...asObject(next.properties) });
  return names.every((name) => narrows(ruleFor(next, name), ruleFor(previous, name)));
}
