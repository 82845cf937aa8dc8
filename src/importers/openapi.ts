import { asList, asObject, asText, isObject } from "../catalog/json.js";
import { quote } from "../catalog/problem.js";
import type { JsonObject } from "../contract/primitives.js";
import { messageOf } from "../text.js";
import { createConverter } from "./convert-schema.js";
import { inputOf } from "./openapi-input.js";
import { follow, lookUp } from "./references.js";
import type { Effect, SourceTool, ToolSource } from "./source.js";

const effectOfMethod = new Map<string, Effect>([
  ["get", "read"],
  ["head", "read"],
  ["options", "read"],
  ["post", "write"],
  ["put", "write"],
  ["patch", "write"],
  ["trace", "write"],
  ["query", "write"],
  ["delete", "destructive"],
]);

const PATH_FIELDS =
  /^(parameters|summary|description|servers|additionalOperations)$|^x-(?!.*any-method)/;

export const isOpenApi = (value: unknown): value is JsonObject =>
  isObject(value) && ("openapi" in value || "swagger" in value);

/** Reads an OpenAPI 3 or Swagger 2 document whose references all lie within it. */
export function fromOpenApi(document: JsonObject, fileName: string): ToolSource {
  const version = String(document.openapi ?? document.swagger);
  if (!/^[23](\.|$)/.test(version)) {
    throw new Error(`its version is ${quote(version)}, and only OpenAPI 3 and Swagger 2 are read`);
  }

  const convert = createConverter((reference) => lookUp(document, reference));
  const schemes = asObject(document.components).securitySchemes ?? document.securityDefinitions;
  const credentials = Object.values(asObject(schemes)).map((scheme) =>
    asText(asObject(scheme).name),
  );

  const tools: SourceTool[] = [];
  const omissions = Object.keys(asObject(document.webhooks ?? document["x-webhooks"])).map(
    (name) => `the webhook ${name}: the API sends it, and nobody can call it`,
  );

  const paths = { ...asObject(document.paths), ...asObject(document["x-ms-paths"]) };
  for (const [path, value] of Object.entries(paths)) {
    if (path.startsWith("x-")) continue;
    const item = follow(document, value);
    const operations = Object.entries({ ...item, ...asObject(item.additionalOperations) });

    for (const [key, source] of operations.filter(([field]) => !PATH_FIELDS.test(field))) {
      const method = key.toLowerCase();
      const effect = effectOfMethod.get(method);
      const route = `${key.toUpperCase()} ${path}`;
      if (!effect || !isObject(source)) {
        omissions.push(`${route}: it is not an operation with a known HTTP method`);
        continue;
      }
      try {
        const operation = follow(document, source);
        tools.push({
          name: asText(operation.operationId).trim() || nameOfRoute(method, path),
          title: asText(operation.summary),
          description: asText(operation.description).trim() || asText(operation.summary),
          tag: asList(operation.tags).map(String)[0],
          route: { method, path },
          stated: { effect, because: `it is ${route}` },
          credentials,
          ...convert(inputOf(document, item, operation)),
        });
        for (const name of Object.keys(asObject(operation.callbacks))) {
          omissions.push(`the callback ${name} of ${route}: the API sends it`);
        }
      } catch (error) {
        throw new Error(`${route}: ${messageOf(error)}`);
      }
    }
  }
  return { origin: `the OpenAPI document ${fileName}`, tools, omissions };
}

const nameOfRoute = (method: string, path: string) =>
  [method, ...path.split(/[^\p{L}\p{N}_-]+/u)].filter(Boolean).join("_");
