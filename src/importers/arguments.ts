import { asList, asObject, asText, isObject } from "../catalog/json.js";
import { targetOf } from "../catalog/references.js";
import type { JsonObject } from "../contract/primitives.js";

/** Stands in a path for each item of a list. */
export const EACH = null;

/** An argument, or a part of one, with all that its schema's alternatives say of it. */
export interface Argument {
  path: readonly (string | typeof EACH)[];
  /** The last name in the path. */
  name: string;
  description: string;
  types: ReadonlySet<unknown>;
  /** The values of its enums and constants. */
  values: readonly unknown[];
  alternatives: readonly JsonObject[];
}

const DEPTH = 4;
const MOST_ARGUMENTS = 2000;

/** The schema, and all that it refers to or is composed of. */
function alternativesOf(schema: unknown, root: JsonObject, found: Set<JsonObject>) {
  if (!isObject(schema) || found.has(schema)) return found;
  found.add(schema);
  const parts = [schema.allOf, schema.anyOf, schema.oneOf].flatMap(asList);
  for (const part of [targetOf(root, schema.$ref), schema.then, schema.else, ...parts]) {
    alternativesOf(part, root, found);
  }
  return found;
}

/** The arguments of an input schema and their parts, the shallowest first. */
export function argumentsOf(root: JsonObject): Argument[] {
  const describe = (path: Argument["path"], schemas: readonly unknown[]): Argument => {
    const found = new Set<JsonObject>();
    for (const schema of schemas) alternativesOf(schema, root, found);
    const alternatives = [...found];
    return {
      path,
      name: path.findLast((key) => key !== EACH) ?? "",
      description: alternatives.map(({ description }) => asText(description)).join(" "),
      types: new Set(alternatives.flatMap(({ type }) => type ?? [])),
      values: alternatives.flatMap((one) => ("const" in one ? [one.const] : asList(one.enum))),
      alternatives,
    };
  };

  const all = [describe([], [root])];
  for (const { path, alternatives } of all) {
    if (path.length === DEPTH || all.length > MOST_ARGUMENTS) break;
    const parts = new Map<string | typeof EACH, unknown[]>();
    for (const { properties, items } of alternatives) {
      const named = Object.entries(asObject(properties));
      for (const [key, part] of isObject(items) ? [...named, [EACH, items] as const] : named) {
        parts.set(key, [...(parts.get(key) ?? []), part]);
      }
    }
    for (const [key, schemas] of parts) all.push(describe([...path, key], schemas));
  }
  return all.slice(1);
}

/** Names that CEL does not take after a dot. */
const RESERVED =
  /^(as|break|const|continue|else|false|for|function|if|import|in|let|loop|namespace|null|package|prototype|return|true|var|void|while|__proto__)$/;

/** CEL that holds when the argument is given and passes `test`, or when it is absent `byDefault`. */
export function conditionOn(
  path: Argument["path"],
  test: (value: string) => string,
  byDefault = false,
  holder = "input",
): string {
  const [key, ...rest] = path;
  if (key === undefined) return test(holder);
  if (key === EACH) {
    const item = `item${rest.includes(EACH) ? rest.length : ""}`;
    return `${holder}.exists(${item}, ${conditionOn(rest, test, byDefault, item)})`;
  }

  const plain = /^[A-Za-z_]\w*$/.test(key) && !RESERVED.test(key);
  const value = plain ? `${holder}.${key}` : `${holder}[${JSON.stringify(key)}]`;
  const given = plain ? `has(${value})` : `(${JSON.stringify(key)} in ${holder})`;
  if (rest.length > 0) {
    return `${given} && ${value} != null && ${conditionOn(rest, test, byDefault, value)}`;
  }
  return byDefault
    ? `(!${given} || ${value} == null || ${test(value)})`
    : `${given} && ${test(value)}`;
}
