import type { DefinedError, ErrorObject } from "ajv";
import { shorten, visible } from "../text.js";
import { formatPath, parsePointer, quote } from "./problem.js";

const FAULT_LENGTH = 400;
const PATH_LENGTH = 120;
const ALTERNATIVES = 4;

/** Says how an input failed its schema. It names no value, and no key within a secret. */
export function describeFault(errors: readonly ErrorObject[], secrets: readonly string[]): string {
  // The last error is the one that failed the input. Any before it are of alternatives it tried.
  const last = errors.at(-1);
  const triedAll =
    last?.keyword === "anyOf" || (last?.keyword === "oneOf" && !last.params.passingSchemas);
  const causes = triedAll ? errors.slice(0, -1).slice(0, ALTERNATIVES) : errors.slice(-1);
  const sentences = causes.map((error) => describe(error as DefinedError, secrets));
  return shorten(visible([...new Set(sentences)].join(", or ")), FAULT_LENGTH);
}

function describe(error: DefinedError, secrets: readonly string[]): string {
  const path = parsePointer(error.instancePath);
  const at = (...more: string[]) => shorten(formatPath(["input", ...path, ...more]), PATH_LENGTH);

  const [argument = ""] = path;
  if (secrets.includes(argument)) {
    const where = path.length > 1 ? "something in " : "";
    const rule = error.keyword === "propertyNames" ? "has a key that is not valid" : error.message;
    return `${where}input.${argument} ${rule}`;
  }
  switch (error.keyword) {
    case "required":
      return `${at(error.params.missingProperty)} is required`;
    case "additionalProperties":
      return `${at(error.params.additionalProperty)} is not a known argument`;
    case "unevaluatedProperties":
      return `${at(error.params.unevaluatedProperty)} is not a known argument`;
    case "propertyNames":
      return `${at(error.params.propertyName)} is not a valid name`;
    case "enum":
      return `${at()} must be one of ${error.params.allowedValues.map(quote).join(", ")}`;
    case "const":
      return `${at()} must be ${quote(error.params.allowedValue)}`;
    case "type":
      return `${at()} must be ${[error.params.type].flat().join(" or ")}`;
    case "false schema":
      return `${at()} is not allowed`;
    default:
      return `${at()} ${error.message}`;
  }
}
