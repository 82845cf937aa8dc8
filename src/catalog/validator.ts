import { Ajv, type ErrorObject, type Options, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { stringify as canonicalJson } from "safe-stable-stringify";
import type { JsonObject } from "../contract/primitives.js";
import { schemaRegExp } from "./pattern.js";

export const DRAFT_07 = "http://json-schema.org/draft-07/schema";
const DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema";

export type Dialect = typeof DRAFT_07 | typeof DRAFT_2020;

/** Draft-07 would ignore these, and so pass inputs that they are there to refuse. */
const HAS_2020_KEYWORD =
  /"(prefixItems|unevaluated\w+|dependent\w+|m(in|ax)Contains|\$dynamicRef)":/;

/**
 * The dialect that the schema names, or undefined if that is not supported. One that names none is
 * 2020-12, unless only draft-07 can read it.
 */
export function dialectOf(schema: JsonObject): Dialect | undefined {
  const { $schema } = schema;
  if ($schema === undefined) {
    return metaError(schema, DRAFT_2020) &&
      !metaError(schema, DRAFT_07) &&
      !HAS_2020_KEYWORD.test(JSON.stringify(schema))
      ? DRAFT_07
      : DRAFT_2020;
  }
  const bare = (uri: unknown) => String(uri).replace(/^https?:|#$/g, "");
  return ([DRAFT_2020, DRAFT_07] as const).find((dialect) => bare(dialect) === bare($schema));
}

const options: Options = {
  // Strict mode refuses schemas that real servers publish.
  strict: false,
  logger: false,
  validateFormats: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false, regExp: Object.assign((s: string) => schemaRegExp(s), { code: "" }) },
};

/** Allows for rounding and no more: 0.07 is a multiple of 0.01, but 1 is none of a billion. */
function isMultiple(step: number, value: number): boolean {
  if (Number.isInteger(step)) return value % step === 0;
  const quotient = value / step;
  return Math.abs(quotient - Math.round(quotient)) <= Math.abs(quotient) * 4 * Number.EPSILON;
}

function createAjv(dialect: Dialect, ownProperties: boolean): Ajv {
  const ajv = new (dialect === DRAFT_07 ? Ajv : Ajv2020)({ ...options, ownProperties });
  // Ajv refuses `id`, which means nothing in these dialects.
  ajv.removeKeyword("id");
  ajv.removeKeyword("multipleOf").addKeyword({
    keyword: "multipleOf",
    type: "number",
    schemaType: "number",
    errors: false,
    error: { message: ({ schema }) => `must be a multiple of ${String(schema)}` },
    validate: isMultiple,
  });
  // Ajv compares every pair of items, which takes seconds on an honest list of 10,000.
  return ajv.removeKeyword("uniqueItems").addKeyword({
    keyword: "uniqueItems",
    type: "array",
    schemaType: "boolean",
    errors: false,
    error: { message: "must not repeat an item" },
    validate: (unique: boolean, items: unknown[]) =>
      !unique || new Set(items.map((item) => canonicalJson(item))).size === items.length,
  });
}

const instances = new Map<string, Ajv>();

function sharedAjv(dialect: Dialect, ownProperties = true): Ajv {
  const key = `${dialect} ${ownProperties}`;
  const ajv = instances.get(key) ?? createAjv(dialect, ownProperties);
  instances.set(key, ajv);
  return ajv;
}

/** The first way in which `schema` breaks the rules of its dialect. */
export function metaError(schema: JsonObject, dialect: Dialect): ErrorObject | undefined {
  const ajv = sharedAjv(dialect);
  return ajv.validate(dialect, schema) ? undefined : ajv.errors?.[0];
}

/** Tools with the same schema share a validator, which so stays in the processor's cache. */
const validators = new Map<string, ValidateFunction>();

const INHERITED = Object.getOwnPropertyNames(Object.prototype).map((name) => `"${name}"`);

export function compileSchema(schema: JsonObject): ValidateFunction {
  const text = JSON.stringify(schema);
  // Without `ownProperties`, `{}` satisfies `required: ["constructor"]`. With it, a check is slower.
  const ownProperties = INHERITED.some((name) => text.includes(name));
  const ajv = sharedAjv(dialectOf(schema) ?? DRAFT_2020, ownProperties);
  try {
    const validate = validators.get(text) ?? ajv.compile(schema);
    validators.set(text, validate);
    return validate;
  } finally {
    // The ids that one tool's schema defines must not clash with, or resolve for, another's.
    ajv.removeSchema();
  }
}
