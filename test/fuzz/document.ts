// The published OpenAPI document, and what it says of a request and of its answer.
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";

const document = JSON.parse(
  readFileSync(new URL("../../openapi/openapi.json", import.meta.url), "utf8"),
);

export const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    path,
    method: method.toUpperCase(),
    parameters: operation.parameters ?? [],
    bodySchema: operation.requestBody?.content["application/json"].schema,
  })),
);

export const resolved = (schema) =>
  schema.$ref ? document.components.schemas[schema.$ref.split("/").at(-1)] : schema;

const ajv = new Ajv2020({
  strict: false,
  ownProperties: true,
  formats: {
    date: /^\d{4}-\d\d-\d\d$/,
    "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i,
  },
});
const validators = new Map();

/** Why a value does not fit a schema of the document, if it does not. */
export function misfit(schema, value) {
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile({ ...schema, components: document.components }));
  }
  const validate = validators.get(schema);
  return validate(value) ? undefined : ajv.errorsText(validate.errors);
}

/** How an answer departs from the document, if it does. */
export function departure(operation, request, { status, type, text }) {
  if (status >= 500) return `${status} is a fault of the server`;
  if (status < 400 && request.invalid) return `${status}, although ${request.invalid}`;
  const response = operation.responses[status];
  if (!response) return `${status} is not documented`;
  if (!response.content) return text === "" ? undefined : `${status} should have no body`;
  if (!response.content[type]) return `${status} is not documented as ${type}`;

  const body = type.endsWith("json") ? JSON.parse(text) : text;
  if (status >= 400 && body.status !== status) return `${status} says that it is ${body.status}`;
  if (status === 422 && !body.errors?.length) return "422 names no field";
  return misfit(response.content[type].schema, body);
}
