import type { TObject, TSchema } from "typebox";
import { Compile, type Validator } from "typebox/compile";
import type { TLocalizedValidationError } from "typebox/error";
import Format from "typebox/format";
import type { JsonObject } from "../contract/primitives.js";
import { NO_CONTROL_CHARACTER, Strict } from "../contract/primitives.js";
import {
  childPointer,
  type FieldError,
  fieldError,
  invalidFields,
  type Problem,
} from "../contract/problem.js";
import { abridge } from "./abridge.js";
import type { App } from "./instance.js";

// RFC 3339 also has leap seconds, and offsets that lead out of the years that PostgreSQL reads.
const [FIRST, LAST] = [Date.parse("0001-01-01T00:00Z"), Date.parse("9999-12-31T23:59:59.999Z")];
Format.Set("date-time", (text) => {
  return Format.IsDateTime(text) && Date.parse(text) >= FIRST && Date.parse(text) <= LAST;
});

const Nothing = Strict({});

/** Checks requests against their TypeBox schemas, with no coercion and no field ignored. */
export function validateRequests(app: App): void {
  app.setValidatorCompiler(({ schema, httpPart }) => {
    let validator: Validator | undefined; // Compiled on first use, for a quicker start.
    return (data: JsonObject) => {
      validator ??= Compile(schema as TSchema);
      const value = httpPart === "querystring" ? typedQuery(schema as TObject, data) : data;
      if (validator.Check(value)) return { value };
      return { error: problemWith(validator, value) };
    };
  });

  // A limit put in the wrong place is as lost as a mistyped one, so it is refused too.
  const nothing = Compile(Nothing);
  app.addHook("onRoute", (route) => {
    if (!route.url.startsWith("/assistant/") || !route.schema) return;
    route.schema.querystring ??= Nothing;
    if (route.schema.body || route.method === "GET") return;
    route.preValidation = ({ body = {} }, _reply, done) => {
      done(nothing.Check(body) ? undefined : problemWith(nothing, body));
    };
  });
}

function problemWith(validator: Validator, value: unknown): Problem {
  const errors = validator.Errors(abridge(validator.Type(), value)).flatMap(describe);
  return invalidFields(errors.length > 0 ? errors : [fieldError("", "does not fit its schema")]);
}

/** Reads whole numbers and booleans from their one spelling. Other text stays, and fails. */
function typedQuery({ properties }: TObject, query: JsonObject): JsonObject {
  for (const name in query) {
    const { type } = (properties[name] ?? {}) as { type?: string };
    const text = String(query[name]);
    if (type === "integer" && /^-?\d+$/.test(text)) query[name] = Number(text);
    if (type === "boolean" && /^(true|false)$/.test(text)) query[name] = text === "true";
  }
  return query;
}

function describe(error: TLocalizedValidationError): FieldError[] {
  const at = error.instancePath;
  switch (error.keyword) {
    case "required":
      return error.params.requiredProperties.map((name) =>
        fieldError(childPointer(at, name), "is required"),
      );
    case "boolean":
      return [fieldError(at, "is not a known field")];
    case "additionalProperties":
      return []; // Each of the fields has an error of its own.
    case "type":
      return [fieldError(at, `must be of type ${String(error.params.type)}`)];
    case "enum":
      return [fieldError(at, `must be one of ${error.params.allowedValues.join(", ")}`)];
    case "minLength":
      return [fieldError(at, "must not be empty")];
    case "format":
      if (error.params.format !== "date-time") break;
      return [fieldError(at, "must be an RFC 3339 time, as 2030-01-31T09:00:00Z")];
    case "pattern":
      if (error.params.pattern !== NO_CONTROL_CHARACTER) break;
      return [fieldError(at, "must not have a control character")];
    default:
  }
  return [fieldError(at, error.message)];
}
