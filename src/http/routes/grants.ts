import {
  Grant,
  GrantKeyQuery,
  GrantList,
  GrantQuery,
  GrantRequest,
} from "../../contract/grants.js";
import { IdParams } from "../../contract/primitives.js";
import { createGrant, listGrants, revokeGrant, revokeGrants } from "../../permissions/grants.js";
import type { Services } from "../../services.js";
import type { App } from "../instance.js";
import { NoContent } from "../openapi.js";

const tags = ["grants"];

export function grantRoutes(app: App, services: Services): void {
  app.post(
    "/assistant/grants/",
    {
      config: { access: ["admin"], problems: ["not_grantable"] },
      schema: {
        operationId: "createGrant",
        tags,
        summary: "Let a tool or a family run without asking",
        description:
          "Answers 201. The same key, thread, user and `where` again replaces the grant, which " +
          "also renews a stale one, and answers 200.",
        body: GrantRequest,
        response: { 200: Grant, 201: Grant },
      },
    },
    async ({ principal, body }, reply) => {
      const { grant, created } = await createGrant(services, principal, body);
      return reply.code(created ? 201 : 200).send(grant);
    },
  );

  app.get(
    "/assistant/grants/",
    {
      config: { access: ["admin", "viewer", "member"] },
      schema: {
        operationId: "listGrants",
        tags,
        summary: "List grants",
        description: "A member does not see the grants that are limited to other users.",
        querystring: GrantQuery,
        response: { 200: GrantList },
      },
    },
    ({ principal, query }) => listGrants(services, principal, query),
  );

  app.delete(
    "/assistant/grants/",
    {
      config: { access: ["admin"] },
      schema: {
        operationId: "revokeGrantsByKey",
        tags,
        summary: "Revoke every grant with a key",
        description: "Limited grants go too. It succeeds also when there is none.",
        querystring: GrantKeyQuery,
        response: { 204: NoContent("No grant has that key now.") },
      },
    },
    async ({ principal, query }, reply) => {
      await revokeGrants(services, principal, { key: query.key });
      return reply.code(204).send(null);
    },
  );

  app.delete(
    "/assistant/grants/:id",
    {
      config: { access: ["admin"], problems: ["not_found"] },
      schema: {
        operationId: "revokeGrant",
        tags,
        summary: "Revoke a grant",
        description: "Once it answers, the grant allows nothing on any replica.",
        params: IdParams("The grant's id."),
        response: { 204: NoContent("The grant is revoked.") },
      },
    },
    async ({ principal, params }, reply) => {
      await revokeGrant(services, principal, params.id);
      return reply.code(204).send(null);
    },
  );
}
