import { asList, asObject, asText, isObject, sizeOf } from "../catalog/json.js";
import { parsePointer, quote } from "../catalog/problem.js";
import { applicators } from "../catalog/subschemas.js";
import type { JsonObject } from "../contract/primitives.js";
import { dropUnusablePatterns, modernize } from "./dialects.js";

const TYPES = new Set("string number integer boolean object array null".split(" "));

const isCount = (value: unknown) => Number.isInteger(value) && Number(value) >= 0;
const isText = (value: unknown) => typeof value === "string";
const each = (keywords: string, test: (value: unknown) => boolean) =>
  keywords.split(" ").map((keyword) => [keyword, test] as const);

/** The keywords that carry over unchanged, each if its value is sound. The rest are dropped. */
const carried = new Map([
  ...each("const default", () => true),
  ...each("format pattern description", isText),
  ...each("minimum maximum exclusiveMinimum exclusiveMaximum", Number.isFinite),
  ...each("minLength maxLength minItems maxItems minProperties maxProperties", isCount),
  ...each("minContains maxContains", isCount),
  ...each("multipleOf", (value) => Number.isFinite(value) && Number(value) > 0),
  ...each("uniqueItems", (value) => value === true),
  ...each("enum", (value) => asList(value).length > 0),
  ...each("dependentRequired", isObject),
]);

/** In some documents every schema leads to every other. Past these, a tool takes no more. */
const MOST_DEFINITIONS = 150;
const MOST_SIZE = 64 * 1024;

interface Converted {
  schema: unknown;
  references: Set<string>;
  notes: Set<string>;
}

/**
 * Rewrites the schemas of one document, in any of JSON Schema's and OpenAPI's dialects, as
 * self-contained 2020-12. What cannot be said there is dropped, so the result never refuses more.
 */
export function createConverter(resolve: (reference: string) => unknown) {
  const names = new Map<string, string>();
  const taken = new Set<string>(["__proto__"]);
  const definitions = new Map<string, Converted & { size: number }>();

  function nameOf(reference: string): string {
    const known = names.get(reference);
    if (known) return known;
    const stem = (parsePointer(reference).at(-1) || "root").replace(/[^\w.-]/g, "_");
    const name = taken.has(stem) ? `${stem}_${names.size}` : stem;
    names.set(reference, name);
    taken.add(name);
    return name;
  }

  function convert(source: unknown, depth: number, into: Omit<Converted, "schema">): unknown {
    if (!isObject(source)) return source === false ? false : {};
    const schema: JsonObject = {};
    const types = [...new Set([source.type].flat())].filter((type) => TYPES.has(asText(type)));
    if (types.length > 0) schema.type = types.length === 1 ? types[0] : types;

    for (const [keyword, value] of Object.entries(source)) {
      const applicator = applicators.get(keyword);
      if (carried.get(keyword)?.(value)) schema[keyword] = value;
      if (!applicator || applicator.reach === "none") continue;

      const inner = (child: unknown) =>
        convert(child, depth + Number(applicator.reach === "part"), into);
      if (applicator.named) {
        const entries = Object.entries(asObject(value)).filter(([key]) => key !== "__proto__");
        schema[keyword] = Object.fromEntries(entries.map(([key, child]) => [key, inner(child)]));
      } else if (
        /Of$|^prefixItems$/.test(keyword) ||
        (keyword === "items" && Array.isArray(value))
      ) {
        if (asList(value).length > 0) schema[keyword] = asList(value).map(inner);
      } else schema[keyword] = inner(value);
    }

    if (typeof source.$ref === "string") {
      into.references.add(source.$ref);
      schema.$ref = `#/$defs/${nameOf(source.$ref)}`;
    }
    const required = requiredOf(source, resolve);
    if (required.length > 0) schema.required = required;
    // Only arguments keep their descriptions: those of every nested part would be most of the file.
    if (depth > 1) delete schema.description;
    dropUnusablePatterns(schema, into.notes);
    return modernize(schema, source);
  }

  function converted(source: unknown, depth: number): Converted {
    const into = { references: new Set<string>(), notes: new Set<string>() };
    return { ...into, schema: convert(source, depth, into) };
  }

  function definitionOf(reference: string) {
    const known = definitions.get(reference);
    if (known) return known;
    const target = resolve(reference);
    const definition = converted(target, 2);
    if (target === undefined)
      definition.notes.add(`${quote(reference)} is not found, and takes any value`);
    const sized = { ...definition, size: sizeOf(definition.schema) };
    definitions.set(reference, sized);
    return sized;
  }

  return (source: JsonObject): { schema: JsonObject; notes: string[] } => {
    const { schema, references, notes } = converted(source, 0);
    const $defs: JsonObject = {};
    let size = 0;
    let count = 0;
    for (const reference of references) {
      const definition = definitionOf(reference);
      size += definition.size;
      const fits = size <= MOST_SIZE && ++count <= MOST_DEFINITIONS;
      $defs[nameOf(reference)] = fits ? definition.schema : {};
      if (fits) for (const further of definition.references) references.add(further);
      else notes.add("the deepest parts of its schema take any value");
      for (const note of definition.notes) notes.add(note);
    }
    return {
      schema: { ...asObject(schema), ...(references.size > 0 && { $defs }) },
      notes: [...notes],
    };
  };
}

/** OpenAPI does not require a read-only property of a request. */
export function requiredOf(source: JsonObject, resolve: (reference: string) => unknown): string[] {
  const isReadOnly = (name: string) => {
    const { readOnly, $ref } = asObject(asObject(source.properties)[name]);
    return readOnly === true || (isText($ref) && asObject(resolve($ref)).readOnly === true);
  };
  return [...new Set(asList(source.required).filter(isText))].filter((name) => !isReadOnly(name));
}
