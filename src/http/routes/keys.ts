import { createKey, listKeys, revokeKey } from "../../access/keys.js";
import { KeyList, KeyRequest, NewKey } from "../../contract/access.js";
import { IdParams, PageQuery } from "../../contract/primitives.js";
import type { Services } from "../../services.js";
import type { App } from "../instance.js";
import { NoContent } from "../openapi.js";

const tags = ["access"];

export function keyRoutes(app: App, services: Services): void {
  app.post(
    "/assistant/keys/",
    {
      config: { access: ["admin"] },
      schema: {
        operationId: "createKey",
        tags,
        summary: "Make an API key",
        description: "Only an instance admin makes instance keys.",
        body: KeyRequest,
        response: { 201: NewKey },
      },
    },
    async ({ principal, body }, reply) =>
      reply.code(201).send(await createKey(services, principal, body)),
  );

  app.get(
    "/assistant/keys/",
    {
      config: { access: ["admin"] },
      schema: {
        operationId: "listKeys",
        tags,
        summary: "List API keys",
        description: "Oldest first, without their secrets.",
        querystring: PageQuery,
        response: { 200: KeyList },
      },
    },
    ({ principal, query }) => listKeys(services, principal, query),
  );

  app.delete(
    "/assistant/keys/:id",
    {
      config: { access: ["admin"], problems: ["not_found"] },
      schema: {
        operationId: "revokeKey",
        tags,
        summary: "Revoke an API key",
        description: "Its held submits and its streams end too.",
        params: IdParams("The key's id."),
        response: { 204: NoContent("The key is revoked.") },
      },
    },
    async ({ principal, params }, reply) => {
      await revokeKey(services, principal, params.id);
      return reply.code(204).send(null);
    },
  );
}
