import swagger from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import type { FastifySchema, RouteOptions } from "fastify";
import { ProblemDetails } from "../contract/errors.js";
import { type ProblemCode, problems } from "../contract/problem.js";
import { manifest } from "../manifest.js";
import { makePublic } from "./access.js";
import type { App } from "./instance.js";
import { PROBLEM_TYPE } from "./problems.js";

export const NoContent = (description: string) => ({ type: "null", description }) as const;

const tags = {
  assistant: "The tools, and what each may do without asking.",
  grants: "Leave for a tool or a family to run without asking.",
  restrictions: "Limits that beat every grant.",
  checks: "What the rules say about a call. Nothing is stored.",
  calls: "The ledger: each call is recorded, held for a person if need be, and released once.",
  events: "Every change, in order.",
  webhooks: "Events, posted to your server.",
  access: "Keys, sign-in links, and removing a user or a workspace.",
  threads: "The app builder.",
  service: "Health and metrics.",
};

const instanceHeaders = {
  type: "object",
  properties: {
    "X-Workspace": {
      type: "string",
      description: "With an instance key: the workspace. The operator key defaults to `default`.",
    },
    "X-User": { type: "string", description: "With an instance key: the person, in UTF-8." },
  },
};

/** Writes the OpenAPI document from the routes that are added after it, and serves it. */
export async function describeApi(app: App): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: {
        title: "Assent",
        version: manifest.version,
        description: `${manifest.description} A trailing slash is optional on every path.`,
        license: { name: "MIT", identifier: "MIT" },
      },
      servers: [{ url: "/" }],
      tags: Object.entries(tags).map(([name, description]) => ({ name, description })),
      components: {
        securitySchemes: {
          apiKey: { type: "apiKey", in: "header", name: "X-API-Key", description: "An API key." },
          bearer: { type: "http", scheme: "bearer", description: "An API key or a JWT." },
        },
      },
    },
    transform: ({ schema, url, route }) => ({ url, schema: complete(schema, route) }),
    transformObject: (document) =>
      "openapiObject" in document ? nameSchemas(document.openapiObject) : document.swaggerObject,
  });

  await app.register(async (scope: App) => {
    makePublic(scope);
    scope.get("/openapi.json", () => app.swagger());
    await scope.register(swaggerUi, {
      routePrefix: "/docs",
      staticCSP: true,
      theme: { title: "Assent API" },
      uiConfig: { layout: "BaseLayout" },
    });
  });
}

/** Adds what a route's config implies: its credentials, its roles and its errors. */
function complete(schema: FastifySchema | undefined, route: RouteOptions): FastifySchema {
  if (!schema?.operationId) return { hide: true };
  const { access = [], problems: own = [] } = route.config ?? {};
  const codes: ProblemCode[] = [...own, "internal_error"];
  if (route.method !== "GET") codes.push("body_too_large");
  if (schema.querystring) codes.push("invalid_request", "unavailable", "overloaded");
  if (access !== "public") {
    codes.push("unauthenticated", "forbidden", "identity_provider_unavailable");
    codes.push("invalid_request", "unavailable");
  }
  const response = { ...(schema.response as object), ...problemResponses([...new Set(codes)]) };
  if (access === "public") return { ...schema, response, security: [] };
  return {
    ...schema,
    response,
    description: `${schema.description ?? ""}\n\nRoles: ${access.join(", ")}.`.trim(),
    headers: instanceHeaders,
    security: [{ apiKey: [] }, { bearer: [] }],
  };
}

function problemResponses(codes: ProblemCode[]) {
  const responses = codes.map((code) => {
    const [status] = problems[code];
    const description = codes
      .filter((other) => problems[other][0] === status)
      .map((other) => `${problems[other][1]} (\`${other}\`).`)
      .join(" ");
    return [status, { description, content: { [PROBLEM_TYPE]: { schema: ProblemDetails } } }];
  });
  return Object.fromEntries(responses) as object;
}

/** Moves each schema that has a title to the components, so that generators give it that name. */
function nameSchemas<Document extends { paths?: object; components?: object }>(document: Document) {
  const schemas: Record<string, unknown> = {};
  const paths = JSON.parse(JSON.stringify(document.paths), (_key, value) => {
    const { title, type } = (value ?? {}) as { title?: unknown; type?: unknown };
    if (typeof title !== "string" || type !== "object") return value as unknown;
    schemas[title] = { ...(schemas[title] as object), ...(value as object) };
    return { $ref: `#/components/schemas/${title}` };
  }) as Document["paths"];
  return { ...document, paths, components: { ...document.components, schemas } };
}
