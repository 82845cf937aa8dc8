import { Ajv, type DefinedError } from "ajv";
import { entryFormat, fileFormat } from "./format.js";
import { asObject } from "./json.js";
import { type EntryProblem, parsePointer, quote } from "./problem.js";

const ajv = new Ajv({ allErrors: true, verbose: true, strict: false, validateSchema: false });

const typeNames: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  object: "a mapping of fields",
  string: "text",
};

function explain(error: DefinedError): EntryProblem {
  const path = parsePointer(error.instancePath);
  const schema = asObject(error.parentSchema);
  const refuse = (rule: unknown) => ({
    path,
    message: `${String(rule)}, but is ${error.data === null ? "empty" : quote(error.data)}`,
  });

  switch (error.keyword) {
    case "required":
      return { path: [...path, error.params.missingProperty], message: "is missing" };
    case "additionalProperties": {
      const field = error.params.additionalProperty;
      const known = Object.keys(asObject(schema.properties));
      const meant = known.find((name) => areAlike(name, field));
      const hint = meant ? `; did you mean ${meant}?` : ` (the fields are ${known.join(", ")})`;
      return { path: [...path, field], message: `is not a known field${hint}` };
    }
    case "not":
      return { path: [String(schema.title)], message: String(schema.description) };
    case "type": {
      const types = [schema.type].flat().flatMap((type) => typeNames[String(type)] ?? []);
      return refuse(`must be ${types.join(" or ")}`);
    }
    case "enum":
      return refuse(`must be ${error.params.allowedValues.join(" or ")}`);
    case "pattern":
      return refuse(schema.patternErrorMessage);
    default:
      return refuse(error.message);
  }
}

/** The words differ in case, in separators, or in one run of at most two letters. */
function areAlike(one: string, other: string): boolean {
  const [a = "", b = ""] = [one, other].map((word) => word.toLowerCase().replace(/[-_ ]/g, ""));
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return head + tail > 2 && Math.max(a.length, b.length) - head - tail <= 2;
}

function checkerOf(format: object): (value: unknown) => EntryProblem[] {
  const validate = ajv.compile(format);
  return (value) => {
    if (validate(value)) return [];
    const errors = validate.errors as DefinedError[];
    // What is no mapping meets every contradiction, and has only the one thing wrong with it.
    const whole = errors.find((error) => error.keyword === "type" && error.instancePath === "");
    return (whole ? [whole] : errors).map(explain);
  };
}

export const checkEntryFormat = checkerOf(entryFormat);

/** Checks what surrounds the entries. */
export const checkFileFormat = checkerOf({
  ...fileFormat,
  properties: { ...fileFormat.properties, tools: { type: "array" } },
});
