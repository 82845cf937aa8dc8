import { PageQuery } from "../../contract/primitives.js";
import {
  Restriction,
  RestrictionList,
  RestrictionParams,
  RestrictionRequest,
} from "../../contract/restrictions.js";
import {
  liftRestriction,
  listRestrictions,
  setRestriction,
} from "../../permissions/restrictions.js";
import type { Services } from "../../services.js";
import type { App } from "../instance.js";
import { NoContent } from "../openapi.js";

const tags = ["restrictions"];

export function restrictionRoutes(app: App, services: Services): void {
  app.put(
    "/assistant/restrictions/:key",
    {
      config: { access: ["admin"], everyWorkspace: true },
      schema: {
        operationId: "setRestriction",
        tags,
        summary: "Make a tool, a family or everything ask, or never run",
        description: "With `X-Workspace: *` it holds in every workspace, and none can lift it.",
        params: RestrictionParams,
        body: RestrictionRequest,
        response: { 200: Restriction },
      },
    },
    ({ principal, params, body }) => setRestriction(services, principal, params.key, body.decision),
  );

  app.get(
    "/assistant/restrictions/",
    {
      config: { access: ["admin", "viewer", "member"], everyWorkspace: true },
      schema: {
        operationId: "listRestrictions",
        tags,
        summary: "List restrictions",
        description: "The operator's are marked `inherited`.",
        querystring: PageQuery,
        response: { 200: RestrictionList },
      },
    },
    ({ principal, query }) => listRestrictions(services, principal, query),
  );

  app.delete(
    "/assistant/restrictions/:key",
    {
      config: { access: ["admin"], everyWorkspace: true },
      schema: {
        operationId: "liftRestriction",
        tags,
        summary: "Lift a restriction",
        description: "It succeeds also when there is none. An inherited one stays.",
        params: RestrictionParams,
        response: { 204: NoContent("The workspace has no restriction of its own on that key.") },
      },
    },
    async ({ principal, params }, reply) => {
      await liftRestriction(services, principal, params.key);
      return reply.code(204).send(null);
    },
  );
}
