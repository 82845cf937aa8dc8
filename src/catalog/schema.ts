import type { ValidateFunction } from "ajv";
import type { JsonObject } from "../contract/primitives.js";
import { messageOf } from "../text.js";
import { asList, asObject, isObject, valueAt } from "./json.js";
import { schemaRegExp } from "./pattern.js";
import { type EntryProblem, parsePointer, type Path, quote } from "./problem.js";
import { isDeep, loopFinder, targetOf } from "./references.js";
import { subschemasOf } from "./subschemas.js";
import { compileSchema, dialectOf, DRAFT_07, metaError } from "./validator.js";

/** An input schema that is known to work. */
export interface CheckedSchema {
  readonly problems: readonly EntryProblem[];
  readonly compile: () => ValidateFunction;
}

/** Keywords whose soundness only the compiler can judge. It looks for them even in examples. */
const RARE_KEYWORD = /"\$(id|anchor|dynamic\w+|recursive\w+)":/;

/** The compiler recurses for each sibling, and runs out of stack on some hundreds. */
const MANY_SIBLINGS = 300;

/**
 * Finds all that would stop a schema from working. Compiling would tell, but takes seconds for a
 * large catalogue. So a schema of common keywords is checked here and compiled on first use, and
 * only one with anything rare in it is compiled at once.
 */
export function checkSchema(root: JsonObject): CheckedSchema {
  const problems: EntryProblem[] = [];
  const report = (path: Path, message: string) =>
    problems.push({ path: ["input_schema", ...path], message });
  const lazily = { problems, compile: () => compileSchema(root) };

  const dialect = dialectOf(root);
  if (!dialect) {
    report(["$schema"], `must name draft-07 or 2020-12, but is ${quote(root.$schema)}`);
    return lazily;
  }
  const error = metaError(root, dialect);
  if (error) {
    const path = parsePointer(error.instancePath);
    const allowed = asList(error.params.allowedValues).join(", ");
    const rule = allowed ? `must be one of ${allowed}` : error.message;
    report(path, `${rule}, but is ${quote(valueAt(root, path))}`);
    return lazily;
  }
  if (![root.type ?? "object"].flat().includes("object")) {
    report(["type"], `must be "object", as every input is, but is ${quote(root.type)}`);
  }

  const seen = new Set<unknown>();
  const references: [JsonObject, Path][] = [];
  let rare = RARE_KEYWORD.test(JSON.stringify(root));
  const visit = (schema: JsonObject, path: Path): void => {
    seen.add(schema);
    for (const [keyword, message] of faultsOf(schema)) report([...path, keyword], message);
    if ("$ref" in schema) references.push([schema, [...path, "$ref"]]);
    const children = subschemasOf(schema);
    rare ||= children.length > MANY_SIBLINGS;
    // Draft-07 does not know `$defs`, so its rules have not looked inside.
    rare ||=
      dialect === DRAFT_07 &&
      "$defs" in schema &&
      !!metaError({ definitions: schema.$defs }, dialect);

    for (const child of children) visit(child.schema, [...path, ...child.path]);
  };
  visit(root, []);

  const endless = loopFinder(root);
  for (const [schema, path] of references) {
    const target = targetOf(root, schema.$ref);
    if (!seen.has(target)) rare = true;
    if (endless(schema)) report(path, `${quote(schema.$ref)} leads back to itself without end`);
  }
  if (problems.length > 0 || !(rare || isDeep(root))) return lazily;

  try {
    const validate = compileSchema(root);
    return { problems, compile: () => validate };
  } catch (error) {
    const { missingRef } = error as { missingRef?: string };
    const broken = references.find(([{ $ref }]) => missingRef?.endsWith(String($ref)));
    if (broken) report(broken[1], `${quote(broken[0].$ref)} points to nothing in this schema`);
    else report([], `cannot be compiled: ${messageOf(error)}`);
    return lazily;
  }
}

/** What the rules of the dialect let through, and yet cannot work. */
function faultsOf(schema: JsonObject): [keyword: string, message: string][] {
  const faults: [string, string][] = [];
  if (schema.$async) faults.push(["$async", "is not supported: it would pass every input"]);
  if (Array.isArray(schema.enum) && schema.enum.length === 0) faults.push(["enum", "is empty"]);
  if ("nullable" in schema) {
    const types = [schema.type ?? []].flat();
    const sound =
      schema.nullable === true || (schema.nullable === false && !types.includes("null"));
    if (!sound || types.length === 0) {
      faults.push(["nullable", 'is not JSON Schema: list "null" in `type` instead']);
    }
  }
  if (isObject(schema.properties) && Object.hasOwn(schema.properties, "__proto__")) {
    faults.push(["properties", "cannot check an argument named __proto__"]);
  }
  for (const source of patternsOf(schema)) {
    try {
      schemaRegExp(source);
    } catch (error) {
      faults.push([source === schema.pattern ? "pattern" : "patternProperties", messageOf(error)]);
    }
  }
  return faults;
}

export function patternsOf({ pattern, patternProperties }: JsonObject): string[] {
  const sources = patternProperties ? Object.keys(asObject(patternProperties)) : [];
  return typeof pattern === "string" ? [pattern, ...sources] : sources;
}

export const argumentNamesOf = (schema: JsonObject): string[] =>
  Object.keys(asObject(schema.properties));

/** The schema refuses every input that has an argument of this name. */
export const forbids = (schema: JsonObject, name: string): boolean =>
  (schema.additionalProperties === false ||
    (schema.unevaluatedProperties === false &&
      !("$ref" in schema || "additionalProperties" in schema) &&
      subschemasOf(schema).every(({ reach }) => reach !== "value"))) &&
  !("patternProperties" in schema) &&
  !argumentNamesOf(schema).includes(name);
