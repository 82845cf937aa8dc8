import { asList, asObject, asText } from "../catalog/json.js";
import type { JsonObject } from "../contract/primitives.js";
import { requiredOf } from "./convert-schema.js";
import { follow, lookUp } from "./references.js";

interface Field {
  name: string;
  /** `path`, `query`, `header`, `cookie`, `formData` or `body`. */
  place: string;
  schema: unknown;
  required: boolean;
}

/** The HTTP client sets these, and OpenAPI 3 says to ignore parameters that name them. */
const TRANSPORT_HEADERS = /^(accept|content-type|content-length)$/i;

/**
 * An operation's parameters and the fields of its body, as the properties of one object. A body
 * that has no named fields is the property `body`. Of two fields with one name, the later has its
 * place put before it, as in `body_username`.
 */
export function inputOf(document: JsonObject, item: JsonObject, operation: JsonObject): JsonObject {
  // An operation's parameter replaces the path's own of the same name and place.
  const parameters = new Map(
    [...asList(item.parameters), ...asList(operation.parameters)]
      .map((parameter) => follow(document, parameter))
      .map((parameter) => [`${asText(parameter.in)} ${asText(parameter.name)}`, parameter]),
  );
  const all = [...parameters.values()];
  const body = all.find((parameter) => parameter.in === "body") ?? operation.requestBody;
  const fields = [
    ...all.filter((parameter) => parameter !== body).flatMap(parameterField),
    ...(body ? bodyFields(document, follow(document, body)) : []),
  ];

  const properties = new Map<string, unknown>();
  const required: string[] = [];
  for (const field of fields) {
    let { name } = field;
    while (properties.has(name)) name = `${field.place}_${name}`;
    properties.set(name, field.schema);
    if (field.required && name === field.name) required.push(name);
  }
  return { type: "object", properties: Object.fromEntries(properties), required };
}

/** The schema of a parameter or a body: its own, or that of its media type, JSON for choice. */
function schemaOf(holder: JsonObject): unknown {
  const media = Object.entries(asObject(holder.content));
  const [, chosen] =
    media.find(([type]) => /json/.test(type)) ??
    media.find(([type]) => /form/.test(type)) ??
    media[0] ??
    [];
  return holder.schema ?? asObject(chosen).schema;
}

function parameterField(parameter: JsonObject): Field[] {
  const name = String((parameter.name as string | number | undefined) ?? "");
  const place = asText(parameter.in);
  if (name === "" || (place === "header" && TRANSPORT_HEADERS.test(name))) return [];

  // Swagger 2 writes a parameter's schema among its own fields.
  const { description } = parameter;
  const schema = {
    ...asObject(schemaOf(parameter) ?? parameter),
    ...(description ? { description } : {}),
  };
  const required =
    (place === "path" || parameter.required === true) && !/^authorization$/i.test(name);
  return [{ name, place, schema, required }];
}

function bodyFields(document: JsonObject, body: JsonObject): Field[] {
  const schema = schemaOf(body);
  const required = body.required === true;
  const shape = shapeOf(document, schema, new Set());
  if (!shape?.properties.size) return [{ name: "body", place: "body", schema, required }];

  return [...shape.properties].map(([name, schemas]) => ({
    name,
    place: "body",
    schema: schemas.length === 1 ? schemas[0] : { anyOf: schemas },
    required: required && shape.required.includes(name),
  }));
}

interface Shape {
  /** Each field's schemas, of which a value must meet one. */
  properties: Map<string, unknown[]>;
  required: string[];
}

/** The fields of an object schema and of all it is composed of. Undefined if it is no object. */
function shapeOf(document: JsonObject, source: unknown, seen: Set<unknown>): Shape | undefined {
  const schema = follow(document, source);
  const types = [schema.type ?? "object"].flat();
  if (!types.includes("object")) return undefined;

  const shape: Shape = { properties: new Map(), required: [] };
  const identity = asObject(source).$ref ?? source;
  if (seen.has(identity)) return shape;
  seen.add(identity);

  const shapesOf = (parts: unknown) =>
    asList(parts).flatMap((part) => shapeOf(document, part, seen) ?? []);
  const [parts, branches] = [
    shapesOf(schema.allOf),
    [schema.oneOf, schema.anyOf].flatMap(shapesOf),
  ];
  const add = (name: string, schemas: unknown[]) =>
    shape.properties.set(name, [...(shape.properties.get(name) ?? []), ...schemas]);

  for (const [name, property] of Object.entries(asObject(schema.properties))) add(name, [property]);
  for (const { properties } of [...parts, ...branches]) {
    for (const [name, schemas] of properties) add(name, schemas);
  }
  shape.required = [
    ...requiredOf(schema, (reference) => lookUp(document, reference)),
    ...parts.flatMap(({ required }) => required),
    ...(branches[0]?.required ?? []).filter((name) =>
      branches.every(({ required }) => required.includes(name)),
    ),
  ];
  return shape;
}
