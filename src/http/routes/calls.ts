import Type from "typebox";
import { exportCalls } from "../../calls/csv.js";
import { getCall, listCalls } from "../../calls/read.js";
import { resolveCall } from "../../calls/resolve.js";
import { roles } from "../../contract/access.js";
import { Call, CallList, CallParams, CallQuery, ResolveRequest } from "../../contract/calls.js";
import type { Services } from "../../services.js";
import { callerOf } from "../access.js";
import type { App } from "../instance.js";

const tags = ["calls"];

/** What a person does with a call. */
export function callRoutes(app: App, services: Services): void {
  app.get<{ Querystring: CallQuery; Reply: unknown }>(
    "/assistant/calls/",
    {
      config: { access: roles },
      schema: {
        operationId: "listCalls",
        tags,
        summary: "List calls",
        description: "A member, or a runtime with a user, sees only that user's calls.",
        querystring: CallQuery,
        response: {
          200: {
            description: "The calls, newest first.",
            content: {
              "application/json": { schema: CallList },
              "text/csv": { schema: Type.String() },
            },
          },
        },
      },
    },
    async (request, reply) => {
      const { principal, query } = request;
      if (query.format !== "csv") return listCalls(services, principal, query);
      const caller = callerOf(services.authenticate, request, reply);
      caller.makeRoomToWait?.();
      const csv = await exportCalls(services, caller, query);
      return reply
        .type("text/csv; charset=utf-8")
        .header("content-disposition", 'attachment; filename="calls.csv"')
        .send(csv);
    },
  );

  app.get(
    "/assistant/calls/:id",
    {
      config: { access: roles, problems: ["not_found"] },
      schema: {
        operationId: "getCall",
        tags,
        summary: "Get one call",
        description: "Its `reason`, `key` and `resolved_by` say who let it run.",
        params: CallParams,
        response: { 200: Call },
      },
    },
    ({ principal, params }) => getCall(services, principal, params.id),
  );

  app.post(
    "/assistant/calls/:id/resolve",
    {
      config: {
        access: ["admin", "member"],
        problems: ["not_found", "not_pending", "not_grantable"],
      },
      schema: {
        operationId: "resolveCall",
        tags,
        summary: "Approve, decline or answer a pending call",
        description: "The first word wins. The same actor repeating it gets 200, to no effect.",
        params: CallParams,
        body: ResolveRequest,
        response: { 200: Call },
      },
    },
    ({ principal, params, body }) => resolveCall(services, principal, params.id, body),
  );
}
